/** An invented actor pack: each member's name, and its YAML. */
export const TEAPOT_PACK: Record<string, string> = {
  "Actor/Teapot.engine__actor__ActorParam.bgyml": `
$parent: Work/Actor/Crockery.engine__actor__ActorParam.gyml
Components:
  BrewRef: ?Component/Brew/Teapot.example__component__BrewParam.bgyml
  ELinkRef: ?Component/ELink/Teapot.engine__component__ELinkParam.bgyml
  SLinkRef: ?Component/SLink/Teapot.engine__component__SLinkParam.bgyml
`,
  "Actor/Crockery.engine__actor__ActorParam.bgyml": `
Category: Item
Components:
  BrewRef: ?Component/Brew/Crockery.example__component__BrewParam.bgyml
`,
  "Component/Brew/Teapot.example__component__BrewParam.bgyml": `
$parent: Work/Component/Brew/Crockery.example__component__BrewParam.gyml
Cups: 6
Leaves:
  - {Name: Harbour Grey, Minutes: 3.5}
  - {Name: Lighthouse Green, Minutes: 2.0}
Whistles: true
`,
  "Component/Brew/Crockery.example__component__BrewParam.bgyml": `
Cups: 1
GlazeColour: !u 0x0b6e69ff
SecondsToCool: 90.0
SpoutOffset: {X: 0.0, Y: 0.25, Z: 0.5}
Whistles: false
`,
  "Component/ELink/Teapot.engine__component__ELinkParam.bgyml": "UserName: Teapot",
  "Component/SLink/Teapot.engine__component__SLinkParam.bgyml": "UserName: Teapot",
};
