import MarkdownIt from 'markdown-it';
import { forEachPaced, type Meter } from '../../../lib/pacing.ts';
import { LINK, linkName } from '../links.ts';
import { notePath } from '../note.ts';

const LINK_AT = new RegExp(LINK.source, 'y');
/** Finding addresses in one paragraph cannot pause, and takes about 15 µs for each. */
const MAX_BARE_ADDRESSES = 1000;
const MAX_TABLE_CELLS = 20_000;

/** At least as many cells as the text's tables have. Short rows are filled up, so a little text can make millions. */
function cellsAtMost(text: string): number {
  const cellsOf = (lines: string[]): number => lines.length * Math.max(...lines.map((line) => line.split('|').length));
  return text.split('\n\n').reduce((sum, block) => sum + cellsOf(block.split('\n')), 0);
}

/** The notes that a text's links lead to, by `linkName`. */
type Targets = Map<string, { id: number }>;

function createParser({ linkify = false, without = [] as string[] }): InstanceType<typeof MarkdownIt> {
  // One long address that thousands of references repeat would make a page of hundreds of megabytes.
  const markdown = new MarkdownIt({ html: false, linkify, breaks: true }).disable(['reference', ...without]);
  const { escapeHtml } = markdown.utils;
  const { rules } = markdown.renderer;

  markdown.inline.ruler.before('link', 'note_link', (state, silent) => {
    LINK_AT.lastIndex = state.pos;
    const [link, title = ''] = LINK_AT.exec(state.src) ?? [];
    if (!link || state.pos + link.length > state.posMax) return false;
    if (!silent) state.push('note_link', 'a', 0).content = title.trim();
    state.pos += link.length;
    return true;
  });
  rules.note_link = (tokens, index, _options, env) => {
    const title = tokens[index]?.content ?? '';
    const target = (env as { targets: Targets }).targets.get(linkName(title));
    const attributes = target
      ? `href="${notePath(target.id)}"`
      : `href="/notes/new?${new URLSearchParams({ title })}" class="note-missing" title="Write this note"`;
    return `<a ${attributes}>${escapeHtml(title)}</a>`;
  };
  rules.image = (tokens, index) => {
    const address = escapeHtml(String(tokens[index]?.attrGet('src')));
    return `<a href="${address}" rel="noreferrer">${escapeHtml(tokens[index]?.content ?? '') || address}</a>`;
  };
  return markdown;
}

// Making a parser costs more than rendering most notes, and its settings cannot change while another note has paused.
const PARSERS = {
  blocks: createParser({ without: ['inline'] }),
  blocksButTables: createParser({ without: ['inline', 'table'] }),
  inline: createParser({}),
  inlineWithAddresses: createParser({ linkify: true }),
};

/** A note's text as HTML in which nothing runs and nothing loads. A link without a target offers to write that note. */
export async function renderNote(meter: Meter, text: string, targets: Targets): Promise<string> {
  const blocks = cellsAtMost(text) > MAX_TABLE_CELLS ? PARSERS.blocksButTables : PARSERS.blocks;
  const markdown = text.split(/@|\/\//).length > MAX_BARE_ADDRESSES ? PARSERS.inline : PARSERS.inlineWithAddresses;
  // The blocks first, and then what is in each, with pauses.
  const tokens = blocks.parse(text, {});
  await forEachPaced(meter, tokens, (token) => {
    if (token.type === 'inline') token.children = markdown.parseInline(token.content, {})[0]?.children ?? [];
    // The page has its own h1, and its policy allows no style attribute.
    if (token.tag === 'h1') token.tag = 'h2';
    if (token.tag === 'th' || token.tag === 'td') token.attrs = null;
    if (token.type === 'table_open') token.attrSet('tabindex', '0');
    for (const child of token.children ?? []) if (child.type === 'link_open') child.attrSet('rel', 'noreferrer');
  });
  return markdown.renderer.render(tokens, markdown.options, { targets });
}
