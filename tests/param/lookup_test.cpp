#include "features/param/paths.h"
#include "features/params/actor.h"
#include "param/lamps.h"
#include "support/sarc_builder.h"

namespace lw::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Paths = std::vector<std::string>;

constexpr const char* kResident = "Pack/ResidentCommon.pack.zs";
constexpr const char* kBootup = "Pack/Bootup.Nin_NX_NVN.pack.zs";

TEST_CASE("a file's name gives its class", "[param]") {
  CHECK(param::classOfFile("A.b/game__Table_Toby.pp__Data.bgyml") == "pp__Data");
  CHECK(param::classOfFile("X.game_bsa__Shout.bgyml.yml") == "game_bsa__Shout");
  CHECK(param::classOfFile("X.demo__Lamp.yaml") == "demo__Lamp");
  CHECK(param::classOfFile("demo__Lamp.bgyml") == "demo__Lamp");
  CHECK(param::classOfFile("A.b/Plain.bgyml").empty());
  CHECK(param::classOfFile("Actor.Product.rstbl.byml.yml").empty());
}

TEST_CASE("paths become resource names, and never lead outside", "[param]") {
  CHECK(param::parentResource("Work/Work/A.gyml.gyml", "") == "Work/A.gyml.bgyml");
  CHECK(param::parentResource("?A/B.bgyml", "") == "A/B.bgyml");
  CHECK(param::parentResource("/A/B.gyml", "") == "A/B.bgyml");
  CHECK(param::parentResource("../C/D.gyml", "A/B/X.bgyml") == "A/C/D.bgyml");
  for (const char* path : {"Work/../x.gyml", "../../x.gyml", "?/etc/x", "?C:/x", "Work/a\\..\\x",
                           "Work/a//b.gyml", "App/x.gyml", "*"}) {
    CHECK(param::parentResource(path, "A/X.bgyml").empty());
  }
  CHECK(param::linkedResources("Work/AI/Root/Npc/N.root.ain") == Paths{"AI/N.root.ainb"});
  CHECK(param::linkedResources("Work/AS/Root/Npc/N.root.as") == Paths{"AS/N.root.asb"});
  CHECK(param::linkedResources("Work/P/S.phsh") == Paths{"P/S.Nin_NX_NVN.bphsh"});
  CHECK(param::linkedResources("Work/Banc/Scene/D/N.bcett.json") ==
        Paths{"Banc/D/N_Static.bcett.byml", "Banc/D/N_Dynamic.bcett.byml"});
  for (const char* path : {"", "?", "Work/M.fmdb", "Work/GameData/G.gmdentity.json?Key", "Torch"}) {
    CHECK(param::linkedResources(path).empty());
  }
}

TEST_CASE("a parent is looked for in the archive, the shared packs and the romfs", "[param]") {
  Lamps lamps;
  const auto range = [&] {
    return valueAt(lamps.edit(kFromBase, std::string("Own.pack//") + kChild), "Range");
  };
  lamps.put(kBase, "Range: 4.0");
  CHECK(range() == "4.0");
  lamps.put(kBootup, buildSarc({{kBase, "Range: 3.0"}}));
  CHECK(range() == "3.0");
  lamps.put(kResident, buildSarc({{kBase, "Range: 2.0"}}));
  CHECK(range() == "2.0");
  CHECK_THAT(messagesOf(lamps.edit(kFromBase)), ContainsSubstring("differs"));
  lamps.put("Own.pack", buildSarc({{kBase, "Range: 1.5"}}));
  CHECK(range() == "1.5");

  // The first archive counts for the whole chain.
  lamps.put(kResident, buildSarc({{kBase, "$parent: Work/Old.demo__Lamp.gyml"}}));
  lamps.put("Own.pack", buildSarc({{"Old.demo__Lamp.bgyml", "Range: 9.0"}}));
  CHECK(range() == "9.0");
}

TEST_CASE("an actor's users may be inherited, switched off or out of reach", "[param]") {
  Lamps lamps;
  const auto actor = [&](const std::string& components, const char* pack = "Pack/Actor/Mug.pack") {
    lamps.put(pack, buildSarc({{param::actorResource("Mug"),
                                "$parent: Work/Actor/Cup.engine__actor__ActorParam.gyml\n"
                                "Components: " +
                                    components},
                               {param::actorResource("Cup"),
                                "Components: {ELinkRef: '?E.x.bgyml', SLinkRef: '?S.x.bgyml'}"},
                               {"E.x.bgyml", "UserName: Steam"},
                               {"S.x.bgyml", "$parent: Work/T.x.gyml"},
                               {"T.x.bgyml", "UserName: Clink"}}));
    return resolveActor(lamps.files(), pack);
  };
  const Actor inherited = actor("{}");
  CHECK(inherited.elink == "Steam");
  CHECK(inherited.slink == "Clink");
  CHECK((!inherited.incomplete && inherited.problems.empty()));

  const Actor silent = actor("{SLinkRef: ''}");
  CHECK((silent.slink.empty() && !silent.incomplete));

  const Actor lost = actor("{SLinkRef: '?Gone.x.bgyml'}");
  CHECK((lost.slink.empty() && lost.incomplete));
  CHECK_THAT(lost.problems.at(0).message, ContainsSubstring("Gone.x.bgyml was not found"));

  const Actor renamed = actor("{}", "Mug (1).pack");
  CHECK(renamed.name == "Mug");
  CHECK(renamed.problems.size() == 1);

  lamps.put("Other.pack", buildSarc({{"a", "b"}}));
  CHECK_THROWS_WITH(resolveActor(lamps.files(), "Other.pack"), ContainsSubstring("not an actor's"));
}

TEST_CASE("a user is changed in, or added to, a row of ActorInfo", "[param]") {
  const std::string table =
      "- {SLinkUserName: A, __RowId: Cup}\n- SLinkUserName: A\n  __RowId: Mug\n";
  const auto edited = [&](xlink::Module module) {
    return byml::applied(table, editActorInfo(table, "Mug", module, "1"));
  };
  CHECK(edited(xlink::Module::SLink) ==
        "- {SLinkUserName: A, __RowId: Cup}\n- SLinkUserName: '1'\n  __RowId: Mug\n");
  CHECK(edited(xlink::Module::ELink) ==
        "- {SLinkUserName: A, __RowId: Cup}\n- ELinkUserName: '1'\n  SLinkUserName: A\n"
        "  __RowId: Mug\n");
  CHECK_THROWS_WITH(editActorInfo(table, "Jug", xlink::Module::SLink, "B"),
                    ContainsSubstring("no row"));
}

}  // namespace
}  // namespace lw::test
