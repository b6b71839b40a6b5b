// A nondeterministic recursive-descent parser. Each run builds one reading of the tokens, and calls
// `choose` wherever the notation is ambiguous. scopes.js has the costs of most of the choices.

import { DENSITY_REQUEST } from "./densities.js";
import { COMMON, UNUSUAL } from "./enumeration.js";
import { InputError } from "./errors.js";
import { FUNCTIONS } from "./functions.js";
import { ALWAYS, SCOPES } from "./scopes.js";
import { makeInverse, makeNode, makeNumber } from "./syntax_tree.js";

const BAR_TYPES = ["|", "‖"];
const POSTFIX_TYPES = ["^", "!", "transpose", "power", "inverse", "method"];
const isNumberToken = (token) => token?.tree?.kind === "number";

class Parser {
  index = 0;
  closingTypes = []; // of each bracket or bar that is open
  hasUnclosedBracket = false;

  constructor(tokens, choose) {
    this.tokens = tokens;
    this.choose = choose;
    this.unopenedGroupCount = tokens.filter(({ type }) => type === "all").length;
  }

  peekToken(offset = 0) {
    return this.tokens[this.index + offset] ?? {};
  }

  acceptToken(type) {
    return this.peekToken().type === type ? this.tokens[this.index++] : undefined;
  }

  throwError(message) {
    throw new InputError(message, this.index);
  }

  /** Return the kind of boundary before the next token (see scopes.js), or undefined. */
  getBoundary() {
    const { type, name, isSpaced } = this.peekToken();
    const isSpacedAround = isSpaced && this.peekToken(1).isSpaced;
    if (POSTFIX_TYPES.includes(type)) return "postfix";
    if (type === "+" || type === "-") return isSpaced ? "spacedSign" : "sign";
    if (type === "/") return isSpacedAround ? "spacedSlash" : "slash";
    if (type === "*" || type === "\\") return "times";
    if (type === "operand" || name === "sqrt") return isSpaced ? "spaced" : "tight";
    if (name || type === "quantity") return "spaced";
    const isOpeningBar = BAR_TYPES.includes(type) && this.closingTypes.at(-1) !== type;
    if (type === "(" || isOpeningBar) return isSpaced ? "spaced" : "bracket";
    return undefined;
  }

  /** Whether the operand continues. `state.scope` is its scope, and is updated if it does. */
  chooseToContinue(state, boundary) {
    const cost = state.scope[boundary];
    if (cost === undefined) return false;
    const continues = cost === ALWAYS || this.choose([0, Math.abs(cost)]) === Number(cost > 0);
    if (continues) state.scope = state.scope.extended ?? state.scope;
    return continues;
  }

  parseSum(scope) {
    const state = { scope };
    let tree = this.parseTerm(state);
    while (/sign/i.test(this.getBoundary()) && this.chooseToContinue(state, this.getBoundary())) {
      tree = makeNode(this.tokens[this.index++].type, tree, this.parseTerm(state));
    }
    return tree;
  }

  parseTerm(state) {
    if (this.acceptToken("-")) return makeNode("negative", this.parseTerm(state));
    if (this.acceptToken("+")) return this.parseTerm(state);
    let tree = this.parseFactor(state);
    for (;;) {
      const boundary = this.getBoundary();
      if (/sign|postfix/i.test(boundary) || !this.chooseToContinue(state, boundary)) return tree;
      tree = this.parseNextFactor(tree);
    }
  }

  /** Return `tree` multiplied or divided by what follows it. */
  parseNextFactor(tree) {
    const slash = this.acceptToken("/");
    if (slash) return makeNode("/", tree, this.parseSum(this.getDenominatorScope(slash)));
    if (this.acceptToken("\\"))
      return makeNode("*", makeInverse(tree), this.parseSum(SCOPES.factor));
    const followsNumber = isNumberToken(this.peekToken(-1)) && this.peekToken(-2).type !== "^";
    if (followsNumber && isNumberToken(this.peekToken())) {
      this.throwError("What goes between the two numbers?");
    }
    const scope = this.acceptToken("*")?.isSpoken ? SCOPES.spokenFactor : SCOPES.factor;
    return makeNode("*", tree, this.parseSum(scope));
  }

  getDenominatorScope(slash) {
    const { type, isSpaced } = this.peekToken();
    if (type === "(") return SCOPES.bracketedDenominator;
    if (slash.isSpoken) return SCOPES.spokenDenominator;
    return slash.isSpaced && isSpaced ? SCOPES.spacedDenominator : SCOPES.denominator;
  }

  getExponentScope(caret) {
    if (caret.isCode) return SCOPES.factor;
    if (this.peekToken().isBrace) return SCOPES.bracedExponent;
    if (this.peekToken().type === "(") return SCOPES.bracketedExponent;
    if (caret.isSpoken) return SCOPES.term;
    if (isNumberToken(this.peekToken())) return SCOPES.numericExponent;
    const isNegativeNumber = this.peekToken().type === "-" && isNumberToken(this.peekToken(1));
    return isNegativeNumber ? SCOPES.negativeNumericExponent : SCOPES.exponent;
  }

  parseFactor(state) {
    let tree = this.parseAtom();
    while (this.getBoundary() === "postfix" && this.chooseToContinue(state, "postfix")) {
      const token = this.tokens[this.index++];
      if (token.type === "^")
        tree = makeNode("^", tree, this.parseSum(this.getExponentScope(token)));
      else if (token.type === "power") tree = makeNode("^", tree, makeNumber(token.exponent));
      else if (token.type === "inverse") tree = makeInverse(tree);
      else if (token.type === "method") tree = this.parseMethodCall(tree);
      else tree = makeNode(token.type === "!" ? "factorial" : "transpose", tree);
    }
    return tree;
  }

  parseAtom() {
    // Any operand can start the group that ends at "all", as in "x minus m all squared".
    if (this.unopenedGroupCount && this.choose([0, 0]) === 0) {
      this.unopenedGroupCount--;
      const tree = this.parseSum(SCOPES.expression);
      return this.acceptToken("all") ? tree : this.throwError("Can you add brackets?");
    }
    const token = this.peekToken();
    if (!token.type) this.throwError("What comes next?");
    this.index++;
    if (token.type === "operand") return token.tree;
    if (token.type === "function") return this.parseCall(token.name);
    if (token.type === "aggregate") return this.parseAggregate(token);
    if (token.type === "quantity") return this.parseSum(SCOPES.spokenGroup);
    if (token.type === "(") return this.parseBracketed();
    if (!BAR_TYPES.includes(token.type)) this.throwError(`What goes before “${token.type}”?`);
    const tree = this.parseUntil(token.type);
    if (!this.acceptToken(token.type)) this.throwError("Where does the bar close?");
    return makeNode("magnitude", tree);
  }

  parseUntil(closingType) {
    this.closingTypes.push(closingType);
    let tree = this.parseSum(SCOPES.expression);
    if (this.acceptToken("over")) tree = makeNode("/", tree, this.parseSum(SCOPES.expression));
    this.closingTypes.pop();
    return tree;
  }

  closeBracket() {
    if (this.index === this.tokens.length) this.hasUnclosedBracket = true;
    else if (!this.acceptToken(")")) this.rejectNextToken();
  }

  rejectNextToken() {
    const { type } = this.peekToken();
    if (type === ")") this.throwError("Where does the bracket open?");
    this.throwError(`What is “${type}” for? Type one formula.`);
  }

  parseBracketed() {
    const tree = this.parseUntil(")");
    this.closeBracket();
    return tree;
  }

  /** Parse up to the closing bracket, with the options of an entry of FUNCTIONS. */
  parseArguments({ separator = ",", keywords = {} } = {}) {
    const operands = [];
    do {
      const keyword = this.acceptToken("keyword")?.keyword;
      const position = keyword ? keywords[keyword] : operands.length;
      if (position === undefined) throw new InputError(DENSITY_REQUEST, Infinity);
      operands[position] = this.parseUntil(separator);
    } while (this.acceptToken(",") || this.acceptToken(separator));
    this.closeBracket();
    return operands;
  }

  parseCall(name) {
    const { arities = [1], scope, isOperator, isTexCommand } = FUNCTIONS[name];
    const mayBeCall = !isOperator || this.choose([0, UNUSUAL]) === 0;
    if (mayBeCall && this.acceptToken("(")) {
      const operands = this.parseArguments(FUNCTIONS[name]);
      if (operands.length < arities[0] && isTexCommand) operands.push(this.parseAtom());
      return this.buildCall(name, operands);
    }
    const defaultScope = this.peekToken().isSpaced ? "spacedArgument" : "argument";
    return this.buildCall(name, [this.parseSum(SCOPES[scope ?? defaultScope])]);
  }

  buildCall(name, operands) {
    const { arities = [1], expand } = FUNCTIONS[name];
    const hasMissingArgument = !operands[0] || (arities[0] > 1 && operands.includes(undefined));
    if (hasMissingArgument || !arities.includes(operands.length)) {
      const count = arities.at(-1);
      this.throwError(
        `Can you give ${name} ${count} argument${count > 1 ? "s" : ""}, in brackets?`,
      );
    }
    return expand ? expand(...operands) : makeNode(name, ...operands);
  }

  parseMethodCall(receiver) {
    const { type, name = type } = this.tokens[this.index++];
    if (!this.acceptToken("(")) this.rejectNextToken();
    const operands = [receiver, ...(this.acceptToken(")") ? [] : this.parseArguments())];
    if (name in FUNCTIONS) return this.buildCall(name, operands);
    if (type !== "aggregate" || operands.length > 1)
      this.throwError("Can you write that as a sum?");
    return makeNode(name, receiver);
  }

  parseAggregate({ name, syntax }) {
    const isCall = syntax === "call" || (syntax === "either" && this.choose([0, COMMON]) === 0);
    return makeNode(name, isCall ? this.parseAtom() : this.parseSum(SCOPES[name]));
  }
}

/** Return `{ tree, hasUnclosedBracket }` for one reading of `tokens`, or throw InputError. */
export function parseTokens(tokens, choose) {
  const parser = new Parser(tokens, choose);
  const tree = parser.parseUntil(undefined);
  if (parser.index < tokens.length) parser.rejectNextToken();
  return { tree, hasUnclosedBracket: parser.hasUnclosedBracket };
}
