#pragma once

// What the command prints.

#include "api/json/json.h"
#include "api/requests.h"

namespace lw::cli {

void print(std::string_view text);
void printError(std::string_view text);
void printJson(const Json& json);
void printProblems(const Problems& problems);

// Whether there has been an error, a warning or a note.
bool hasPrintedMessage();

// These two speak only to a person at a terminal, since scripts count on silence.
void printBackups(std::span<const Backup> backups);
void showProgress(std::string_view task, size_t done, size_t all);

// One line, without its end.
std::string describe(const Change& change);

// Prints the conflicts of a merge that was not settled, or else its problems. Gives the exit
// status.
int printOutcome(const Combination& outcome, std::span<const std::string> mods);

}  // namespace lw::cli
