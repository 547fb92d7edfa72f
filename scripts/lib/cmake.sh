# shellcheck shell=bash
# The CMake build folders, which scripts/build builds and scripts/lint reads.

# configure native|sanitize|wasm|windows. Once a folder is configured, Ninja keeps it up to date.
configure() {
  local folder="build/$1"
  local options=(-S . -B "$folder" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=Release
    -DLINKWRIGHT_QUICK="${LINKWRIGHT_QUICK:-OFF}")
  local clang=(-DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ -DLINKWRIGHT_TESTS=ON)
  if [[ -f "$folder/build.ninja" ]]; then
    ninja -C "$folder" --quiet build.ninja
    return
  fi
  case "$1" in
    native) cmake "${options[@]}" "${clang[@]}" -DLINKWRIGHT_BIN_DIR="$PWD/build/bin" ;;
    sanitize) cmake "${options[@]}" "${clang[@]}" -DLINKWRIGHT_SANITIZE=ON ;;
    wasm) emcmake cmake "${options[@]}" ;;
    windows)
      cmake "${options[@]}" --toolchain cmake/windows-toolchain.cmake -DLINKWRIGHT_BIN_DIR="$PWD/build/bin"
      ;;
  esac
}
