// A row of bits that is read and written 64 at a time.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

namespace warren::carving {

using Word = std::uint64_t;
inline constexpr int word_bits = 64;

/// The bits from 0 to `size`, all clear at first. Those within `margin` of either end can be read too, and
/// are always clear.
class Bits {
 public:
  Bits(int size, int margin)
      : size_(size), lead_(margin / word_bits + 1), words_(size / word_bits + 2 * lead_ + 2) {}

  [[nodiscard]] int size() const { return size_; }
  /// The bits from `at` on, with that one lowest.
  [[nodiscard]] Word word(int at) const {
    const Word* const pair = &words_[index_of(at)];
    return pair[0] >> offset_of(at) | pair[1] << 1U << (word_bits - 1 - offset_of(at));
  }
  bool operator[](int at) const { return (words_[index_of(at)] >> offset_of(at) & 1U) != 0; }
  /// The first bit from `at` on that is clear.
  [[nodiscard]] int end_of_span(int at) const {
    while (word(at) == ~Word{0}) at += word_bits;
    return at + std::countr_one(word(at));
  }

  void flip(int at) { words_[index_of(at)] ^= Word{1} << offset_of(at); }
  /// Sets the bits from `at` on that are set in a word.
  void add(int at, Word bits) {
    Word* const pair = &words_[index_of(at)];
    pair[0] |= bits << offset_of(at);
    pair[1] |= bits >> 1U >> (word_bits - 1 - offset_of(at));
  }
  /// Sets or clears `count` bits from `at` on, in each of some rows that begin `stride` apart.
  void fill(int at, int count, bool value, int rows = 1, int stride = 0) {
    for (; count > 0; count -= word_bits, at += word_bits) {
      const Word mask = ~Word{0} >> static_cast<unsigned>(std::max(0, word_bits - count));
      for (int row = 0, first = at; row < rows; ++row, first += stride) {
        Word* const pair = &words_[index_of(first)];
        const Word low = mask << offset_of(first);
        const Word high = mask >> 1U >> (word_bits - 1 - offset_of(first));
        pair[0] = value ? pair[0] | low : pair[0] & ~low;
        pair[1] = value ? pair[1] | high : pair[1] & ~high;
      }
    }
  }
  /// Replaces each word, from first to last, with what `make` gives for the place of its lowest bit.
  template <class Make>
  void assign(Make make) {
    for (int at = 0; at < size_; at += word_bits) words_[index_of(at)] = make(at);
  }

 private:
  [[nodiscard]] int index_of(int at) const { return lead_ + (at >> 6); }
  static unsigned offset_of(int at) { return static_cast<unsigned>(at) % word_bits; }

  int size_;
  int lead_;  ///< the words before bit 0
  std::vector<Word> words_;
};

/// The first place from `at` on that is set in the words that `pick` gives. If there is none before `end`,
/// it is `end` or more.
template <class Pick>
int first_picked(int at, int end, Pick pick) {
  for (; at < end; at += word_bits) {
    if (const Word picked = pick(at); picked != 0) return at + std::countr_zero(picked);
  }
  return end;
}

}  // namespace warren::carving
