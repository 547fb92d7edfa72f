BarslistTable:
  Ghost: { Bars: [Harbour.bars] }
  Gulls: { Bars: [Harbour.bars] }
  HarbourCat: { Bars: [Cat.bars] }
  Lighthouse: { Bars: [Lighthouse.bars, Harbour.bars] }
  MusicBox: { Bars: [Parlour.bars] }
  Teapot: { Bars: [Teapot.bars] }
  風鈴: { Bars: [Parlour.bars] }
