#include "formats/compression/zstd_frame.h"

// For decoding block by block. That interface may change, but we build our own copy of zstd.
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

#include <algorithm>
#include <map>
#include <memory>
#include <new>

#include "base/byte_io.h"
#include "base/error.h"
#include "base/format.h"
#include "base/unpack_limits.h"

namespace lw::archive::zstd {
namespace {

// On the largest XLink database, level 12 takes twice as long, for 1% less.
constexpr int kLevel = 9;

constexpr size_t kDescriptorOffset = 4;
constexpr size_t kDictionaryIdOffset = 4;
constexpr size_t kDictionaryTablesOffset = 8;
constexpr size_t kSmallestBlock = 4;

bool failed(size_t result) { return ZSTD_isError(result) != 0; }

template <typename Context>
auto own(Context* context, size_t (*release)(Context*)) {
  if (context == nullptr) throw std::bad_alloc();
  return std::unique_ptr<Context, size_t (*)(Context*)>(context, release);
}

ZSTD_FrameHeader readFrameHeader(ByteView file) {
  if (!file.starts_with(kMagic)) throw Error(0, "this is not zstd data");
  ZSTD_FrameHeader frame{};
  const size_t result = ZSTD_getFrameHeader(&frame, file.data(), file.size());
  if (failed(result)) {
    throw Error(kDescriptorOffset,
                format("the zstd header is damaged ({})", ZSTD_getErrorName(result)));
  }
  if (result != 0) {
    throw Error(file.size(), "the data ends while reading the zstd header; the file is cut short");
  }
  return frame;
}

// Preparing a dictionary takes many times as long as compressing a small file with it.
const ZSTD_CDict* preparedToCompress(ByteView dictionary) {
  constexpr size_t kMostKept = 8;
  using Prepared = std::unique_ptr<ZSTD_CDict, size_t (*)(ZSTD_CDict*)>;
  thread_local std::map<Bytes, Prepared, std::less<>> kept;
  if (const auto found = kept.find(dictionary); found != kept.end()) return found->second.get();
  if (kept.size() == kMostKept) kept.clear();
  Prepared prepared(ZSTD_createCDict(dictionary.data(), dictionary.size(), kLevel), ZSTD_freeCDict);
  if (!prepared) throw Error(0, "the zstd dictionary is damaged");
  return kept.emplace(dictionary, std::move(prepared)).first->second.get();
}

[[noreturn]] void failBlock(size_t offset, std::string_view reason, uint32_t dictionaryId) {
  throw Error(offset, format("a zstd block cannot be decoded ({}){}", reason,
                             dictionaryId == 0 ? "; the file is damaged"
                                               : wrongDictionaryHint(dictionaryId)));
}

}  // namespace

Header readHeader(ByteView file) {
  const ZSTD_FrameHeader frame = readFrameHeader(file);
  uint64_t size = frame.frameContentSize;
  if (size == ZSTD_CONTENTSIZE_UNKNOWN) {
    const size_t length = ZSTD_findFrameCompressedSize(file.data(), file.size());
    if (failed(length)) {
      throw Error(frame.headerSize,
                  "the zstd blocks do not come to an end; the file is cut short or damaged");
    }
    size = ZSTD_decompressBound(file.data(), length);
  }
  checkUnpackedSize(size, kDescriptorOffset, "by its header, this zstd data");
  if (size > uint64_t{file.size() / kSmallestBlock} * ZSTD_BLOCKSIZE_MAX) {
    throw Error(kDescriptorOffset,
                format("the zstd header claims {} bytes, more than the data can hold; the file is "
                       "cut short or damaged",
                       size));
  }
  return {static_cast<size_t>(size), frame.dictID};
}

// Block by block, because zstd's one call for the whole frame does not say where it failed.
Bytes decompress(ByteView file, ByteView dictionary, size_t wanted) {
  const Header header = readHeader(file);
  const bool wantsAll = wanted >= header.size;
  Bytes content(wantsAll ? header.size : std::min(header.size, wanted + ZSTD_BLOCKSIZE_MAX), '\0');

  const auto context = own(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (failed(ZSTD_decompressBegin_usingDict(context.get(), dictionary.data(), dictionary.size()))) {
    throw Error(0, "the zstd dictionary is damaged");
  }
  const ByteReader reader(file, ByteOrder::Little);
  size_t offset = 0;
  size_t produced = 0;
  while (const size_t length = ZSTD_nextSrcSizeToDecompress(context.get())) {
    const ByteView input = reader.slice(offset, length, "a zstd block");
    const size_t result = ZSTD_decompressContinue(context.get(), content.data() + produced,
                                                  content.size() - produced, input.data(), length);
    if (failed(result)) failBlock(offset, ZSTD_getErrorName(result), header.dictionaryId);
    offset += length;
    produced += result;
    if (!wantsAll && produced >= wanted) return content.substr(0, produced);
  }

  const bool statesSize = readFrameHeader(file).frameContentSize != ZSTD_CONTENTSIZE_UNKNOWN;
  if (statesSize && produced != header.size) {
    failBlock(offset, "there is less data than the header says", header.dictionaryId);
  }
  // Saving would drop anything but padding.
  if (const size_t extra = file.find_first_not_of('\0', offset); extra != ByteView::npos) {
    throw Error(extra, "there is more data after the zstd frame; a .zs file holds only one");
  }
  content.resize(produced);
  return content;
}

Bytes compress(ByteView content, ByteView dictionary) {
  checkUnpackedSize(content.size(), 0, "the new zstd data");
  const auto context = own(ZSTD_createCCtx(), ZSTD_freeCCtx);
  Bytes file(ZSTD_compressBound(content.size()), '\0');
  const size_t result =
      dictionary.empty()
          ? ZSTD_compressCCtx(context.get(), file.data(), file.size(), content.data(),
                              content.size(), kLevel)
          : ZSTD_compress_usingCDict(context.get(), file.data(), file.size(), content.data(),
                                     content.size(), preparedToCompress(dictionary));
  if (failed(result)) throw Error(format("zstd cannot compress: {}", ZSTD_getErrorName(result)));
  file.resize(result);
  return file;
}

std::string wrongDictionaryHint(uint32_t dictionaryId) {
  return format(
      "; the zstd dictionary may be the wrong one: other games also have a dictionary {}, so take "
      "it from the same game as this file",
      dictionaryId);
}

uint32_t readDictionaryId(ByteView dictionary) {
  if (!dictionary.starts_with(kDictionaryMagic)) throw Error(0, "this is not a zstd dictionary");
  const auto id = ByteReader(dictionary, ByteOrder::Little)
                      .read<uint32_t>(kDictionaryIdOffset, "the id of a zstd dictionary");
  if (id == 0) throw Error(kDictionaryIdOffset, "this zstd dictionary has no id");

  const auto context = own(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (failed(ZSTD_decompressBegin_usingDict(context.get(), dictionary.data(), dictionary.size()))) {
    throw Error(kDictionaryTablesOffset,
                format("the tables of zstd dictionary {} are damaged", id));
  }
  return id;
}

}  // namespace lw::archive::zstd
