UserName: Teapot
