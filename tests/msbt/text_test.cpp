#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/messages.h"

namespace lw::test {
namespace {

std::string firstProblem(const std::string& text) {
  const Problems problems = parseMsbt(text)->check({}, Scrutiny::Errors);
  return problems.empty() ? "" : render(problems[0]);
}

TEST_CASE("messages mean the same however they were typed", "[msbt]") {
  const Bytes clean =
      parseMsbt("MSBT 1\n[A b]\n| One # 1\n|\n|  {color 2}two\n[B]\n|\n")->build({});
  for (const char* typed : {
           "\uFEFFMSBT 1\r\n[A b]\r\n| One # 1\r\n|\r\n|  {color 2}two\r\n[B]\r\n",
           "MSBT 1\r[A b]\r| One # 1\r|\r|  {color 2}two\r[B]",
           "\n# mine\nmsbt  1 # v\nencoding=utf-16\n [ A b ] # c\n\n\t|One # 1 \t\n  # c\n| \n"
           "\u00A0|\u00A0 { Colour  0x2 }two  \n\n\n[%42]\n\n",
           "MSBT 1\n[A b]\n| One{space}# 1{newline}\n| {U+20}{0:3 0200}two\n[B]",
       }) {
    INFO(typed);
    CHECK(msbtFormat().recognisesText(typed) == TextKind::Whole);
    CHECK(parseMsbt(typed)->build({}) == clean);
  }
  CHECK(readMsbt(clean)->get("A b").found.at(0).text == "One # 1\n\n {color 2}two");
  CHECK(msbtFormat().recognisesText("# mine\nMSBT patch 1\n") == TextKind::Patch);
  CHECK(msbtFormat().recognisesText("MSBT files are for messages") == TextKind::Other);
}

TEST_CASE("a mistake in the text of messages has its place and its cause", "[msbt]") {
  const std::vector<std::pair<std::string, std::string>> mistakes = {
      {"", "1:1: error: the text of an MSBT file starts with"},
      {"MSBT 2", "1:1: error: this is version '2'"},
      {"MSBT 1\nEncodng = UTF-8", "2:1: error: there is no setting 'Encodng'; did you mean"},
      {"MSBT 1\nSlots = many", "2:9: error: expected a whole number"},
      {"MSBT 1\nSections = LBL1 TXT2 ATR2", "2:12: error: the section ATR2 is not known"},
      {"MSBT 1\n[A]\nHello", "3:1: error: each line of a message starts with |"},
      {"MSBT 1\n[A] Hello", "2:5: error: a label has a line to itself"},
      {"MSBT 1\n[A\n| a", "2:1: error: this label has no closing ]"},
      {"MSBT 1\n[A]\n[A]", "3:2: error: there is already a message 'A'"},
      {"MSBT 1\n[A]\n| a\r\n| é {colr 2}", "4:6: error: there is no tag 'colr'; did you mean"},
      {"MSBT 1\n[A]\n| {color}", "3:4: error: this tag is written like {color 2}"},
      {"MSBT 1\n[A]\n| {size 70000}", "3:9: error: expected a whole number from 0 to 65535"},
      {"MSBT 1\n[A]\n| {speed 0,5}", "3:10: error: expected a number such as 0.5"},
      {"MSBT 1\n[A]\n| a {size 80\n| }", "3:5: error: this tag is not closed"},
      {"MSBT 1\n[A]\n| {voice “a”}", "3:10: error: expected a string in straight quotes"},
      {"MSBT 1\n[A]\n| {U+E}", "3:4: error: this character only starts tags"},
      {"MSBT 1\n[A]\nattribute = \"a\"", "3:13: error: this file has no attributes"},
      {"MSBT 1\nSections = LBL1 TSY1 TXT2\n[A]", "3:1: error: 'A' needs a style"},
  };
  for (const auto& [text, message] : mistakes) {
    CHECK_THAT(firstProblem(text), Catch::Matchers::StartsWith("a.msbt.txt:" + message));
    CHECK_THROWS_AS(parseMsbt(text)->build({}), InvalidFile);
  }
}

TEST_CASE("a text takes the settings that it lacks from its base", "[msbt]") {
  const std::string header =
      "MSBT 1\nByteOrder = big\nEncoding = UTF-8\nSections = LBL1 ATR1 TXT2\nAttribute = string\n"
      "Slots = 7\n";
  const Target target{readMsbt(parseMsbt(header + "[A]\n[B]")->build({}))};
  const ModelPtr text = parseMsbt("MSBT 1\n[A]\nattribute = \"x\"", target);
  CHECK(textOfMsbt(*readMsbt(text->build(target))) == header + "\n[A]\nattribute = \"x\"\n|\n");
  CHECK(text->check(target, Scrutiny::Errors).at(0).message ==
        "this removes 1 of the base's 2 messages");
}

TEST_CASE("messages are found, got and set by label", "[msbt]") {
  const ModelPtr model = parseMsbt(
      "MSBT 1\nSections = LBL1 ATR1 TXT2\nAttribute = string\n[Cup_Name]\n| Tin {color 1}cup\n"
      "[Cup_Caption]\nattribute = \"Tinker\"\n| Dented\n[Pot_Name]\n| Pot\n[%2A]\n| Star");
  const auto find = [&](std::string_view text) {
    std::string paths;
    model->find(text, [&](const Found& found) { paths += found.path + ' '; });
    return paths;
  };
  CHECK(find("TIN") == "Cup_Name Cup_Caption:attribute ");
  CHECK(find("tin cup") == "Cup_Name ");
  CHECK(find("star") == "%2A ");
  CHECK(model->get("%2A").found.size() == 1);
  CHECK(model->get("*_Name").isList);
  CHECK(model->get("*_Name").found.size() == 2);
  CHECK_THROWS_WITH(model->get("Cup_Nmae"),
                    "there is no message 'Cup_Nmae'; did you mean 'Cup_Name'?");

  const Edited edited = model->set("Cup*", "a \r\nb");
  CHECK(edited.counts.at(0).count == 2);
  CHECK(edited.model->get("Cup_Caption").found.at(0).text == "a{space}\nb");
  CHECK(
      model->set("Pot_Name:attribute", "Cook").model->get("Pot_Name:attribute").found.at(0).text ==
      "\"Cook\"");
  CHECK_THROWS_AS(model->set("Pot_Name:style", "1"), InvalidFile);
}

TEST_CASE("editing a text of messages keeps its comments, and a # within a message", "[msbt]") {
  const ModelPtr model = parseMsbt("MSBT 1\n# mine\n[A]  # first\n  |No. #1\n[B]\n| b #2\n");
  const std::unique_ptr<Editor> editor = model->edit({});
  editor->assign(*model->set("B", "c").model);
  CHECK_THAT(editor->text(false), Catch::Matchers::EndsWith("[B]\n| c\n"));
  CHECK_THAT(editor->text(false), Catch::Matchers::ContainsSubstring("# mine\n"));
  CHECK_THAT(editor->text(false), Catch::Matchers::ContainsSubstring("[A]  # first\n"));
  CHECK(model->emptied()->merge({model})->combine({}).model->means(*model));
  CHECK_FALSE(model->resembles(*parseMsbt("MSBT 1\n[C]")));
}

}  // namespace
}  // namespace lw::test
