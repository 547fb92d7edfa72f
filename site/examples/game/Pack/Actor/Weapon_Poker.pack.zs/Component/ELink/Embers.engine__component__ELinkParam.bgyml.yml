UserName: Bonfire
