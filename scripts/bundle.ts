// Joins the compiled command line and its own modules into a few files. Loading some 800 takes half of a start.
import { isAbsolute } from 'node:path';
import { build, type Plugin, RolldownMagicString } from 'rolldown';
import { Visitor } from 'rolldown/utils';
import { packageFile } from '../src/lib/paths.ts';

/** On Node 20, `{ ...a, b }` makes a new hidden class each time, and takes 25 times as long as `{ ...{}, ...a, b }`. */
const fasterSpreads: Plugin = {
  name: 'faster-spreads',
  renderChunk(code) {
    const edited = new RolldownMagicString(code);
    new Visitor({
      ObjectExpression({ properties: [first, second] }) {
        if (first?.type === 'SpreadElement' && second) edited.appendLeft(first.start, '...{}, ');
      },
    }).visit(this.parse(code));
    return edited.toString();
  },
};

await build({
  input: packageFile('dist/src/cli.js'),
  platform: 'node',
  external: (id) => !id.startsWith('.') && !isAbsolute(id),
  plugins: [fasterSpreads],
  // The minifier would take the empty spreads out again.
  output: { dir: packageFile('dist/src'), chunkFileNames: 'bundle/[name]-[hash].js', minify: false },
});
