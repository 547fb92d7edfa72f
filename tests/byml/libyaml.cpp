#include "byml/libyaml.h"

#include <yaml.h>

#include <algorithm>
#include <array>
#include <map>
#include <stdexcept>
#include <utility>

#include "base/format.h"

namespace lw::test {
namespace {

class Events {
 public:
  explicit Events(std::string_view text) {
    yaml_parser_initialize(&parser_);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()),
                                 text.size());
  }
  ~Events() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
  }
  Events(const Events&) = delete;
  Events& operator=(const Events&) = delete;

  yaml_event_t& next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) throw std::invalid_argument(parser_.problem);
    return event_;
  }

 private:
  yaml_parser_t parser_{};
  yaml_event_t event_{};
};

std::string textOf(const yaml_char_t* text) {
  return text != nullptr ? reinterpret_cast<const char*>(text) : "";
}

std::string_view valueOf(const yaml_event_t& scalar) {
  return {reinterpret_cast<const char*>(scalar.data.scalar.value), scalar.data.scalar.length};
}

// A plain scalar with only these might be a number, a bool or null. Any other is a string.
bool mayHaveType(std::string_view text) {
  return text != "-" && !text.starts_with("---") && !text.starts_with("...") &&
         std::ranges::all_of(text, [](char c) {
           return std::isalnum(static_cast<uint8_t>(c)) != 0 || c == '.' || c == '+' || c == '-' ||
                  c == '~';
         });
}

std::string restateScalar(const yaml_event_t& event, bool isKey) {
  const std::string_view value = valueOf(event);
  const bool isPlain = event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
  if (isPlain && !isKey && event.data.scalar.tag == nullptr && mayHaveType(value)) {
    return value.empty() ? "null" : std::string(value);
  }
  std::string text = "\"";
  for (const char c : value) {
    const bool escape = static_cast<uint8_t>(c) < 0x20 || c == 0x7F || c == '"' || c == '\\';
    text += escape ? format("\\x{:02x}", int{c}) : std::string(1, c);
  }
  return text + '"';
}

class Restater {
 public:
  explicit Restater(std::string_view text) : events_(text) {}

  std::optional<std::string> run() {
    events_.next();
    if (events_.next().type != YAML_DOCUMENT_START_EVENT) return std::nullopt;
    std::string text = node(events_.next(), false);
    events_.next();
    if (events_.next().type != YAML_STREAM_END_EVENT) return std::nullopt;
    return text;
  }

 private:
  std::string node(const yaml_event_t& event, bool isKey) {
    // Every kind of node starts with these two fields.
    const std::string anchor = textOf(event.data.scalar.anchor);
    if (event.type == YAML_ALIAS_EVENT) return anchors_.at(anchor);
    anchors_.erase(anchor);
    const std::string tag = textOf(event.data.scalar.tag);
    std::string text = tag.empty() ? "" : "!<" + tag + "> ";
    if (event.type == YAML_SCALAR_EVENT) {
      text += restateScalar(event, isKey);
    } else {
      text += children(event.type == YAML_MAPPING_START_EVENT);
    }
    // An anchor of the same name within this node is the later one.
    anchors_.try_emplace(anchor, text);
    return text;
  }

  std::string children(bool isMap) {
    std::string text = isMap ? "{" : "[";
    while (true) {
      const yaml_event_t& event = events_.next();
      if (event.type == (isMap ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) break;
      text += node(event, isMap);
      if (isMap) text += ": " + node(events_.next(), false);
      text += ", ";
    }
    return text + (isMap ? "}" : "]");
  }

  Events events_;
  std::map<std::string, std::string> anchors_;
};

void restyle(yaml_event_t& event, RandomBytes& random) {
  if (event.type == YAML_SCALAR_EVENT) {
    auto& scalar = event.data.scalar;
    const bool isTyped = scalar.style == YAML_PLAIN_SCALAR_STYLE && mayHaveType(valueOf(event));
    if (isTyped && scalar.tag == nullptr) return;
    scalar.quoted_implicit = static_cast<int>(scalar.tag == nullptr);
    const bool canBePlain = !mayHaveType(valueOf(event)) && valueOf(event) != "<<" &&
                            !valueOf(event).starts_with("\u3000") &&
                            !valueOf(event).starts_with("\u00A0");
    scalar.plain_implicit = static_cast<int>(scalar.tag == nullptr && canBePlain);
    scalar.style = static_cast<yaml_scalar_style_t>(YAML_PLAIN_SCALAR_STYLE + random.below(5));
    // YAML 1.1 takes this for a line end, and 1.2 does not.
    if (valueOf(event).find("\u2028") != std::string_view::npos)
      scalar.style = YAML_DOUBLE_QUOTED_SCALAR_STYLE;
  } else if (event.type == YAML_SEQUENCE_START_EVENT) {
    event.data.sequence_start.style =
        random.below(4) == 0 ? YAML_FLOW_SEQUENCE_STYLE : YAML_BLOCK_SEQUENCE_STYLE;
  } else if (event.type == YAML_MAPPING_START_EVENT) {
    event.data.mapping_start.style =
        random.below(4) == 0 ? YAML_FLOW_MAPPING_STYLE : YAML_BLOCK_MAPPING_STYLE;
  } else if (event.type == YAML_DOCUMENT_START_EVENT) {
    event.data.document_start.implicit = static_cast<int>(random.below(2));
  }
}

}  // namespace

std::optional<std::string> restateWithLibyaml(std::string_view text) {
  try {
    return Restater(text).run();
  } catch (const std::logic_error&) {
    return std::nullopt;
  }
}

std::string restyleWithLibyaml(std::string_view text, RandomBytes& random) {
  std::string out;
  yaml_emitter_t emitter{};
  yaml_emitter_initialize(&emitter);
  yaml_emitter_set_output(
      &emitter,
      [](void* target, unsigned char* bytes, size_t size) {
        static_cast<std::string*>(target)->append(reinterpret_cast<char*>(bytes), size);
        return 1;
      },
      &out);
  yaml_emitter_set_indent(&emitter, static_cast<int>(2 + random.below(4)));
  yaml_emitter_set_width(&emitter, static_cast<int>(12 + random.below(80)));
  yaml_emitter_set_unicode(&emitter, static_cast<int>(random.below(2)));
  yaml_emitter_set_break(
      &emitter, std::array{YAML_LN_BREAK, YAML_CRLN_BREAK, YAML_CR_BREAK}[random.below(3)]);
  Events events(text);
  for (bool more = true; more;) {
    // The emitter frees what it is given.
    yaml_event_t event = std::exchange(events.next(), {});
    more = event.type != YAML_STREAM_END_EVENT;
    restyle(event, random);
    more = yaml_emitter_emit(&emitter, &event) != 0 && more;
  }
  yaml_emitter_delete(&emitter);
  return out;
}

}  // namespace lw::test
