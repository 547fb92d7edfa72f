#include "desk.h"

namespace lw::test {
namespace {

constexpr std::string_view kUser = R"(U {
  ActionSlots {
    Act {
      投擲 {
        0x10 { Asset = 鈴[0x1] }
      }
      Drop { 0x11 { Asset = Ring[0x2] } 0x12 { Asset = Again[0x3] } }
    }
  }
  AlwaysTriggers {
    0x13 { Asset = Ring[0x2] }
  }
  AssetCallTables {
    # The bell.
    鈴[0x1] {
      Execute = Blend {
        Ring[0x2] { Execute = Asset { RuntimeAssetName = "R" } }  # loud
      }
    }
    Again[0x3] { Execute = Jump => 鈴[0x1] }
  }
}
)";

}  // namespace

TEST_CASE("renaming a call table renames its references", "[assist]") {
  Desk desk;
  const PageAssist page = desk.write(std::string(kUser));
  const Outcome renamed = page.renameTable(kUser.find("鈴[0x1] }"), "Big bell");
  CHECK(renamed.summary == "Renamed '鈴' to 'Big bell', with 2 references");
  const std::string text = desk.apply(renamed);
  CHECK(text == replacedEverywhere(kUser, "鈴[", "\"Big bell\"["));
  CHECK(renamed.reveal->offset == text.find("\"Big bell\"[0x1] {"));
  CHECK_THROWS_WITH(page.renameTable(kUser.find("鈴[0x1] {"), "Again"),
                    ContainsSubstring("already"));
  CHECK_THROWS_WITH(page.renameTable(0, "X"), ContainsSubstring("no call table"));
}

TEST_CASE("a duplicate has its own key and GUIDs, and its inner references follow", "[assist]") {
  Desk desk;
  const PageAssist page = desk.write(userWith(
      "§G[1] { Execute = Grid (Global::P, Global::Q) { Cases { (P::a, Q::b) => L[2] } Children { " +
      playing("§L[2]") + " } } }\n    " + playing("§G_Copy[3]")));
  const Outcome copied = page.duplicateTables(desk.cursors);
  const std::string text = desk.apply(copied);
  CHECK(copied.summary == "Duplicated 2 call tables");
  CHECK(desk.problems() == "");
  CHECK(text.substr(copied.reveal->offset, copied.reveal->length) == "G_Copy2");
  CHECK_THAT(text, ContainsSubstring("\n    G_Copy_Copy[0x"));
}

TEST_CASE("deleting a call table takes what it strands or empties", "[assist]") {
  Desk desk;
  const PageAssist page = desk.write(std::string(kUser));
  const Outcome deleted = page.deleteTables(std::vector{kUser.find("RuntimeAssetName")});
  CHECK(deleted.summary == "Deleted 2 call tables and 3 triggers, and set 1 reference to <null>");
  CHECK(desk.apply(deleted) == R"(U {
  ActionSlots {
    Act {
      Drop { 0x12 { Asset = Again[0x3] } }
    }
  }
  AssetCallTables {
    # The bell.
    Again[0x3] { Execute = Jump => <null> }
  }
}
)");
  const PageAssist line =
      desk.write(userWith(playing("§K[1]") + " " + playing("§L[2]") + " " + playing("M[3]")));
  CHECK(desk.apply(line.deleteTables(desk.cursors)) == userWith(playing("M[3]")));
}

TEST_CASE("users are added, cloned, renamed and deleted, errors or not", "[assist]") {
  Desk desk("Blitz");
  const PageAssist page = desk.write("# mine\nU { Oops }\n");
  desk.apply(page.cloneUser("0x10"));
  CHECK(desk.document.textOf(3) == "# mine\n\"0x10\" { Oops }\n");
  CHECK(desk.apply(page.renameUser("鈴 2")) == "# mine\n\"鈴 2\" { Oops }\n");
  desk.apply(newUser(desk.document, "plumless"));
  CHECK(desk.document.findUser("plumless") == 4);
  CHECK(desk.document.diagnostics(4).empty());
  CHECK_THROWS_WITH(page.cloneUser("Neighbour"), ContainsSubstring("already a user"));
  CHECK_THROWS_WITH(newUser(desk.document, "buckeroo"), ContainsSubstring("same hash"));
  CHECK_THROWS_WITH(newUser(desk.document, "😀"), ContainsSubstring("Shift-JIS"));
  CHECK_THROWS_WITH(page.renameUser(""), ContainsSubstring("needs a name"));
  CHECK_THROWS_AS(PageAssist(desk.document, kDefinesPage).deleteUser(), Error);
  desk.apply(page.deleteUser());
  CHECK(desk.document.summary(Desk::kPage).removed);
}

}  // namespace lw::test
