import { writeFileSync } from 'node:fs';
import { Registry } from '../src/engine/registry.ts';
import { packageFile } from '../src/paths.ts';
import { features } from '../src/server.ts';
import { actionsPage } from '../src/surfaces/discovery/documents.ts';

writeFileSync(packageFile('docs', 'actions.md'), actionsPage(new Registry(features)));
