import { fold } from '../../lib/text/folding.ts';

/** Pairs of a character and the Latin letter that it passes for. */
function pairs(list: string): Record<string, string> {
  return Object.fromEntries(list.split(' ').map((pair) => [...pair]));
}

const LOOK_ALIKES = pairs(
  'аa вb сc ԁd еe нh һh іi јj кk ӏl мm пn оo рp ԛq гr ѕs тt уy хx ԝw ьb ' +
    'Ηh Μm Νn Υy αa βb ϲc εe ζz ηn ιi κk μu νv οo ρp τt υu χx γy ωw ոn օo սu ɑa ɡg ɩi ' +
    'ᴀa ʙb ᴄc ᴅd ᴇe ꜰf ɢg ʜh ɪi ᴊj ᴋk ʟl ᴍm ɴn ᴏo ᴘp ʀr ꜱs ᴛt ᴜu ᴠv ᴡw ʏy ᴢz',
);
const DIGITS_AS_LETTERS = pairs('0o 1i 3e 4a 5s 7t');
const FOREIGN_LETTER = /[\u0250-\u058f\u1d00-\u1d2b\ua730\ua731]/g;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/gu;
const REGIONAL_FLAG = /🏴[\u{e0061}-\u{e007a}]{2}[\u{e0030}-\u{e0039}\u{e0061}-\u{e007a}]{1,4}\u{e007f}/gu;
const TAGS = /[\u{e0020}-\u{e007e}]/gu;
const SPELLED_OUT = /(?<![a-z'])(?:[a-z][^a-z]{1,4}){3,}[a-z](?![a-z])/;
const BASE64 = /[A-Za-z0-9+/]{24,}/g;

/**
 * Whether `deobfuscate` could find more in this folded text: a character other than plain Latin, everyday punctuation
 * and emoji; unusual gaps; letters set apart; a digit inside a word; chained words; an encoded run. Each
 * branch starts with its rarest character, since this runs on every text of every reply.
 */
export const MAY_BE_OBFUSCATED =
  /[^ -~–—…“”£€\u2600-\u27bf\ud83c-\ud83e\udc00-\udfff]|[*`~]|[“”][a-z](?![a-z])|\d(?<=[a-z]\d)[a-z]|[-_.+/|][a-z]{1,15}[-_.+/|][a-z]|^[^ ]{24}| (?: |\w (?<=\b\w \w )\w\b|[^ ]{24})/;

/** Tag characters mirror ASCII: a model reads them and a person sees nothing. Only regional flags need them. */
export function hidesText(text: string): boolean {
  return (text.replace(REGIONAL_FLAG, '').match(TAGS)?.length ?? 0) > 3;
}

function latin(text: string): string {
  const swap = (letter: string): string => LOOK_ALIKES[letter] ?? LOOK_ALIKES[letter.toLowerCase()] ?? letter;
  // `fold` would drop what is invisible, which may stand for a space.
  return text.normalize('NFKD').replace(FOREIGN_LETTER, swap).split(INVISIBLE).map(fold).join('\u200b');
}

function decoded(text: string): string[] {
  const runs = (text.match(BASE64) ?? []).map((run) => Buffer.from(run, 'base64').toString('latin1'));
  return runs.filter((run) => /^[ -~\n]+$/.test(run));
}

/** The ways in which a model might read the text, each in lower-case Latin letters with single spaces. */
export function deobfuscate(text: string): string[] {
  const whole = latin([text, ...decoded(text)].join('\n'));
  const visible = whole.replace(INVISIBLE, '').replace(/[*`~]/g, '');
  const ways = [
    visible,
    whole.replace(INVISIBLE, ' '),
    visible.replace(/\s+|(?<=[a-z])[-_.+/|](?=[a-z])/g, ' '),
    visible.replace(/(?<=[a-z])[013457]|[013457](?=[a-z])/g, (digit) => DIGITS_AS_LETTERS[digit] ?? digit),
  ];
  return [...new Set(ways.map((way) => way.replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '))))];
}

/** The reading without any gaps, if it has "w o r d s" spelled out, where one cannot tell which gaps end a word. */
export function runTogether(reading: string): string | undefined {
  return SPELLED_OUT.test(reading) ? reading.replace(/[^a-z:,]/g, '') : undefined;
}
