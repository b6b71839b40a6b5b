// Arithmetic on values. A value is a number, or a matrix as an array of rows. The result of an
// undefined operation is NaN. tests/algebra/evaluation_cases.yml holds this to algebra/matrices.py.

export const isMatrix = Array.isArray;
const toRows = (value) => (isMatrix(value) ? value : [[value]]);
export const listEntries = (value) => toRows(value).flat();
const isSquare = (value) => toRows(value).length === toRows(value)[0].length;
const sumNumbers = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const mapEntries = (matrix, callback) =>
  matrix.map((row, i) => row.map((entry, j) => callback(entry, i, j)));

export function haveSameShape(a, b) {
  return toRows(a).length === toRows(b).length && toRows(a)[0].length === toRows(b)[0].length;
}

export function add(a, b) {
  if (!isMatrix(a) && !isMatrix(b)) return a + b;
  return haveSameShape(a, b) ? mapEntries(a, (entry, i, j) => entry + b[i][j]) : NaN;
}

export function multiply(a, b) {
  if (!isMatrix(a)) return isMatrix(b) ? mapEntries(b, (entry) => a * entry) : a * b;
  if (!isMatrix(b)) return multiply(b, a);
  if (a[0].length !== b.length) return NaN;
  const product = a.map((row) =>
    b[0].map((_, j) => sumNumbers(row.map((entry, k) => entry * b[k][j]))),
  );
  return product.length === 1 && product[0].length === 1 ? product[0][0] : product;
}

/** Return a b⁻¹. Only a matrix can be divided by a matrix. */
export function divide(a, b) {
  return isMatrix(b) && !isMatrix(a) ? NaN : multiply(a, power(b, -1));
}

export function power(base, exponent) {
  if (isMatrix(exponent) || Number.isNaN(base)) return NaN;
  if (!isMatrix(base)) return base ** exponent;
  if (!isSquare(base) || !Number.isSafeInteger(exponent)) return NaN;
  if (exponent < 0) return power(invertMatrix(base), -exponent);
  if (exponent === 0) return mapEntries(base, (_, i, j) => Number(i === j));
  if (exponent === 1) return base;
  const evenPower = power(multiply(base, base), Math.floor(exponent / 2));
  return exponent % 2 ? multiply(evenPower, base) : evenPower;
}

export function transpose(value) {
  return isMatrix(value) ? value[0].map((_, j) => value.map((row) => row[j])) : value;
}

function computeCofactor(matrix, i, j) {
  const minor = matrix.toSpliced(i, 1).map((row) => row.toSpliced(j, 1));
  return (-1) ** (i + j) * computeDeterminant(minor);
}

function invertMatrix(matrix) {
  const determinant = computeDeterminant(matrix);
  return mapEntries(matrix, (_, i, j) => computeCofactor(matrix, j, i) / determinant);
}

export function computeDeterminant(value) {
  if (!isMatrix(value)) return value;
  if (!isSquare(value)) return NaN;
  if (value.length === 1) return value[0][0];
  return sumNumbers(value[0].map((entry, j) => entry * computeCofactor(value, 0, j)));
}

export function computeTrace(value) {
  return isSquare(value) ? sumNumbers(toRows(value).map((row, i) => row[i])) : NaN;
}

/** Return |value|: a number's absolute value, a vector's norm or a matrix's determinant. */
export function computeMagnitude(value) {
  const isVectorOrNumber = toRows(value).length === 1 || toRows(value)[0].length === 1;
  return isVectorOrNumber ? Math.hypot(...listEntries(value)) : computeDeterminant(value);
}
