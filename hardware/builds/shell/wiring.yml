# A reused Mattel shell. Untested. A WireViz source.
options: {fontname: DejaVu Sans}
tweak: {append: "graph [ranksep=0.5]"}

connectors:
  Pi:
    type: 40-pin header
    show_pincount: false
    pins: [32, 33, 36, 37, 34, 15, 30, 11, 14]
    pinlabels: [GPIO12, GPIO13, GPIO16, GPIO26, GND, GPIO22, GND, GPIO17, GND]
    notes: On a USB power bank
  Cells: {type: the shell's 3 x C, pinlabels: [plus, minus]}
  Fuse: {type: 2 A, pinlabels: [in, out]}
  Main switch: {type: "added, rocker", pinlabels: [in, out]}
  Lid power switch: {type: "added, closed while shut", pinlabels: [COM, "NO"]}
  Driver:
    type: DRV8833
    pinlabels: [VM, AIN1 + BIN1, AIN2 + BIN2, nSLEEP, nFAULT, GND, AOUT1 + BOUT1, AOUT2 + BOUT2]
    notes: "Open any jumper on nSLEEP\n470 uF from VM to GND"
  Pull-downs: {type: 3 x 10 k, pinlabels: [R1, R2, R3, common]}
  Motor: {type: the shell's own, pinlabels: [M1, M2], notes: 100 nF across M1 and M2}
  Lid signal switch: {type: "the shell's own, closed while shut", pinlabels: ["NO", COM]}
  Button: {type: the shell's own, pinlabels: ["NO", COM]}

cables:
  W1: &plus {<<: &plain {show_name: false, show_wirecount: false}, colors: [RD], gauge: 22 AWG}
  W2: *plus
  W3: *plus
  W4: {<<: *plain, colors: [BK], gauge: 22 AWG}
  W5: {<<: *plain, colors: [YE, BU, GN, VT, BK]}
  W6: {<<: *plain, colors: [YE, BU, GN, BK]}
  W7: {<<: *plain, colors: [YE, BU], gauge: 22 AWG}
  W8: {<<: *plain, colors: [BN, BK]}
  W9: {<<: *plain, colors: [BU, BK]}
  W10: *plus

connections:
  - [Cells: [plus], W1: [1], Fuse: [in]]
  - [Fuse: [out], W2: [1], Main switch: [in]]
  - [Main switch: [out], W10: [1], Lid power switch: [COM]]
  - [Lid power switch: ["NO"], W3: [1], Driver: [VM]]
  - [Cells: [minus], W4: [1], Driver: [GND]]
  - [Pi: [32, 33, 36, 37, 34], W5: [1-5], Driver: [2-6]]
  - [Driver: [2, 3, 4, 6], W6: [1-4], Pull-downs: [1-4]]
  - [Driver: [7, 8], W7: [1-2], Motor: [1-2]]
  - [Pi: [15, 30], W8: [1-2], Lid signal switch: [1-2]]
  - [Pi: [11, 14], W9: [1-2], Button: [1-2]]
