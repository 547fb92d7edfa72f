#include "game/installing.h"

#include "base/format.h"

namespace lw {

std::vector<Installing> waysToInstall(const Edition& edition) {
  if (edition.platform != nullptr && edition.platform->order == ByteOrder::Big) {
    return {{"Cemu", "Unpack it into a new folder in graphicPacks, and tick it in Graphic packs."},
            {"UKMM", "Install the zip as it is."}};
  }
  if (edition.game == &botw()) {
    return {
        {"Emulator",
         "Put the romfs folder of 01007EF00011E000 into a new folder in the game's mod folder."},
        {"Switch", "Unpack it into atmosphere/contents on the SD card."},
        {"UKMM", "Install the zip as it is."}};
  }
  const bool isTotk = edition.game == &totk();
  std::vector<Installing> ways = {
      {"Emulator", "Unpack it into a new folder in the game's mod folder."},
      {"Switch", lw::format("Unpack it into atmosphere/contents/{} on the SD card.",
                            isTotk ? "0100F2C0115B6000" : "TITLE_ID")}};
  if (isTotk) ways.push_back({"TKMM", "Install the zip as it is."});
  return ways;
}

}  // namespace lw
