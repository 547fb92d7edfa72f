Id: !u 0x00000007
Items:
- {V: 1.5}
- {V: 2.5}
- {V: 3}
Name: Cup
Scale: [1.0, 0.5, 1.0]
Weight: 2.0
