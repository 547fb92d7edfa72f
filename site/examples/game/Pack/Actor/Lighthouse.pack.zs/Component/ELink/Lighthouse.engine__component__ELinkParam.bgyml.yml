UserName: Lighthouse
