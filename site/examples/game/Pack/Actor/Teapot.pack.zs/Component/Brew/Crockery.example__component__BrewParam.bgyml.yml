Cups: 1
GlazeColour: !u 0x0b6e69ff
SecondsToCool: 90.0
SpoutOffset: { X: 0.0, Y: 0.25, Z: 0.5 }
Whistles: false
