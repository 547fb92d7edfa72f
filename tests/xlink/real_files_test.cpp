// Breath of the Wild's own databases.

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "support/conversions.h"
#include "support/random_bytes.h"
#include "support/shared_files.h"

namespace lw::test {
namespace {

constexpr std::string_view kELink = "corpus/botw/ELink2DB.belnk";
constexpr std::string_view kSLink = "corpus/botw/SLink2DB.bslnk";

using Pieces = std::vector<std::string_view>;

size_t indentOf(std::string_view line) { return line.find_first_not_of(' '); }

// Takes a line of printed text, with the block that it opens, if it does.
std::string_view takeItem(std::string_view& text) {
  size_t end = text.find('\n') + 1;
  if (text[end - 2] == '{') {
    const std::string closing = "\n" + std::string(indentOf(text), ' ') + "}\n";
    end = text.find(closing) + closing.size();
  }
  const std::string_view item = text.substr(0, end);
  text.remove_prefix(end);
  return item;
}

// Shuffles the items of every block that opens with `heading`.
std::string shuffleItems(std::string_view text, std::string_view heading) {
  RandomBytes random(1);
  std::string result;
  for (size_t at = text.find(heading); at != std::string_view::npos; at = text.find(heading)) {
    result += text.substr(0, at + heading.size());
    text.remove_prefix(at + heading.size());
    Pieces items;
    while (text[indentOf(text)] != '}') {
      items.push_back(takeItem(text));
      std::swap(items.back(), items[random.below(items.size())]);
    }
    for (const std::string_view item : items) result += item;
  }
  return result.append(text);
}

}  // namespace

TEST_CASE("the writer gives a real file's own bytes from its text, in any order",
          "[xlink][corpus]") {
  const Bytes original = readShared(GENERATE(kELink, kSLink));
  const std::string text = toText(original);
  CHECK(firstDifference(rewrite(original, text), original) == "");

  const std::string usersShuffled = shuffleItems(text, "\nUsers {\n");
  REQUIRE((usersShuffled != text));
  CHECK(firstDifference(rewrite(original, usersShuffled), original) == "");

  const std::string allShuffled = shuffleItems(usersShuffled, "Execute = Asset {\n");
  REQUIRE((allShuffled != usersShuffled));
  CHECK(firstDifference(rewrite(original, allShuffled), original) == "");
}

TEST_CASE("one changed value changes one line of a real file, and little else", "[xlink][corpus]") {
  const auto [path, name] =
      GENERATE(std::pair(kELink, " Scale = "), std::pair(kSLink, " Volume = "));
  const Bytes original = readShared(path);
  std::string text = toText(original);
  size_t at = text.find("\n  Weapon_Sword_070 {\n");
  do {
    at = text.find(name, at) + std::string_view(name).size();
  } while (text[text.find('\n', at) - 1] == '{');
  text.replace(at, text.find('\n', at) - at, "0.123046875");

  const Bytes edited = toBinary(text, {.base = original});
  CHECK(firstDifference(toText(edited), text) == "");
  CHECK(edited.size() > original.size());
  CHECK(edited.size() <= original.size() + 64);
}

TEST_CASE("without a baseline a real file loses its dead weight, once", "[xlink][corpus]") {
  // A model that held the ELink's one stale comparison, which no text shows, would give 20 more.
  const auto [path, size] = GENERATE(std::pair(kELink, 2'824'448U), std::pair(kSLink, 4'347'904U));
  const std::string text = toText(readShared(path));
  const Bytes first = toBinary(text, {"UKing", "Cafe"});
  CHECK(first.size() == size);
  const std::string again = toText(first);
  CHECK(firstDifference(again, text) == "");
  CHECK(firstDifference(toBinary(again, {"UKing", "Cafe"}), first) == "");
}

TEST_CASE("real files have no errors, and survive a trip to the other platform",
          "[xlink][corpus]") {
  const Bytes original = readShared(GENERATE(kELink, kSLink));
  CHECK(countErrors(problemsOf(original)) == 0);
  const Bytes swapped = toBinary(original, {.platform = "NX"});
  CHECK(swapped[8] != original[8]);
  CHECK(firstDifference(toBinary(swapped, {.platform = "Cafe"}), original) == "");
}

TEST_CASE("a real file takes a renamed key and a deleted user", "[xlink][corpus]") {
  const Bytes original = readShared("corpus/botw/eight-users.bslnk");
  std::string text = toText(original);
  const size_t firstUser = text.find("\nUsers {\n") + 9;
  std::string_view users = std::string_view(text).substr(firstUser);
  text.erase(firstUser, takeItem(users).size());

  const std::string_view tables = "AssetCallTables {\n      ";
  const size_t key = text.find(tables) + tables.size();
  const std::string reference = text.substr(key, text.find(']', key) - key);
  text = replacedEverywhere(text, reference, "Renamed" + reference.substr(reference.find('[')));
  CHECK(firstDifference(toText(toBinary(text, {.base = original})), text) == "");
}

}  // namespace lw::test
