// Finds the book's words that an unknown query word abbreviates or misspells.

/** Return the fewest insertions, deletions, substitutions and transpositions from `a` to `b`. */
function computeEditDistance(a, b) {
  const distances = Array.from({ length: a.length + 1 }, (_, i) => [i]);
  distances[0] = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const isTransposed = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      distances[i][j] = Math.min(
        distances[i - 1][j] + 1,
        distances[i][j - 1] + 1,
        distances[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]),
        isTransposed ? distances[i - 2][j - 2] + 1 : Infinity,
      );
    }
  }
  return distances[a.length][b.length];
}

/**
 * Return those of `words` that start with `word`, or else are nearest to it by edit distance.
 *
 * `isLast` allows a shorter prefix, because the query's last word may be incomplete.
 */
export function findSimilarWords(word, words, isLast) {
  const candidates = words.filter((other) => other[0] === word[0]);
  const isWithin = (distance) => (other) => computeEditDistance(word, other) <= distance;
  const rules = [
    { minLength: isLast ? 2 : 6, matches: (other) => other.startsWith(word) },
    { minLength: 5, matches: isWithin(1) },
    { minLength: 10, matches: isWithin(2) },
  ];
  for (const { minLength, matches } of rules) {
    const similarWords = word.length >= minLength ? candidates.filter(matches) : [];
    if (similarWords.length) return similarWords;
  }
  return [];
}
