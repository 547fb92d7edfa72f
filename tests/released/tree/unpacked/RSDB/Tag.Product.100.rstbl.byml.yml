BitTable: !!binary CQ==
PathList: [Work/Actor/, Cup, .engine__actor__ActorParam.gyml, Work/Actor/, Mug, .engine__actor__ActorParam.gyml]
RankTable: !!binary AA==
TagList: [Hot, Small]
