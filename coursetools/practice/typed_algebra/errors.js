/** The input cannot be judged. The message asks the student for clarification. */
export class InputError extends Error {
  /** `tokenIndex` is how far the parser got. Of several errors, the furthest is reported. */
  constructor(message, tokenIndex = 0) {
    super(message);
    this.tokenIndex = tokenIndex;
  }
}

/** Return `callback()`, or `handleError(error)` if it throws an InputError. */
export function catchInputError(callback, handleError) {
  try {
    return callback();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return handleError(error);
  }
}
