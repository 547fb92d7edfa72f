#pragma once

namespace lw::cli {

void pause(int milliseconds);

}  // namespace lw::cli
