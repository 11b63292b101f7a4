// Stands in for Intl.Segmenter in the bundles. Making the first real one takes a fifth of Node's own start-up, and
// Ink asks it about every line of every frame.

/** Escape, Latin, punctuation, arrows, box lines and symbols: none of these joins its neighbour. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: Ink segments text with its colour codes in it
const UNJOINED = /^[\t\n\x1b -\u02ff\u2010-\u2027\u2030-\u205e\u2100-\u2bff]*$/;

class QuickSegmenter {
  /** @type {Intl.Segmenter | undefined} */
  #real;
  #locales;
  #options;

  /**
   * @param {Intl.LocalesArgument} [locales]
   * @param {Intl.SegmenterOptions} [options]
   */
  constructor(locales, options) {
    this.#locales = locales;
    this.#options = options;
  }

  /**
   * @param {string} input
   * @returns {Iterable<Intl.SegmentData> & Pick<Intl.Segments, 'containing'>}
   */
  segment(input) {
    if ((this.#options?.granularity ?? 'grapheme') !== 'grapheme' || !UNJOINED.test(input)) {
      this.#real ??= new globalThis.Intl.Segmenter(this.#locales, this.#options);
      return this.#real.segment(input);
    }
    /** @param {number} index */
    const at = (index) => ({ segment: input.charAt(index), index, input });
    return {
      containing: (index = 0) => (index >= 0 && index < input.length ? at(index) : undefined),
      *[Symbol.iterator]() {
        for (let index = 0; index < input.length; index++) yield at(index);
      },
    };
  }
}

export { QuickSegmenter as 'Intl.Segmenter' };
