BaseDefense: 3
