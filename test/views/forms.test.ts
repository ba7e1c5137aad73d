import { h } from 'preact';
import { expect, test } from 'vitest';
import { Checkbox, Form, Pager, PinField, TextField, Tick } from '../../views/shared/index.ts';
import { renderPage } from './render.ts';

const failed = {
  action: '/rename',
  values: { id: '2', name: '<b>typed', pin: 'secret-pin', _back: '/people' },
  errors: { name: 'That name is taken.' },
  message: 'Nothing was saved.',
};

const rename = (id) =>
  h(
    Form,
    { action: '/rename', hidden: { id } },
    h(TextField, { name: 'name', label: 'Name', value: `stored ${id}` }),
    h(Checkbox, { name: 'admin', label: 'Admin', checked: true }),
    h(PinField, {}),
  );

test('only the form that failed comes back as typed, and without its PIN', () => {
  const html = renderPage({ failed }, rename(1), rename(2));
  const [, first, second] = html.split('<form');
  expect(first).toContain('value="stored 1"');
  expect(first).toContain(' checked');
  expect(first).not.toContain('aria-invalid');
  expect(second).toContain('value="&lt;b>typed"');
  expect(second).not.toContain(' checked');
  expect(second).toContain('name="_back" value="/people"');
  const [, errorId] = second.match(/aria-describedby="([^"]+)"/);
  expect(second).toContain(`id="${errorId}">That name is taken.`);
  expect(html.match(/Nothing was saved/g)).toHaveLength(1);
  expect(html).not.toContain('secret-pin');
});

test('a failure that no form shows is still said, once', () => {
  const tick = (id) => h(Tick, { action: '/rename', hidden: { id }, done: false, label: 'Done' });
  expect(renderPage({ failed }, tick(1), tick(2)).match(/Nothing was saved/g)).toHaveLength(1);
});

test('ids are unique among many forms', () => {
  const ids = renderPage({}, rename(1), rename(2), rename(3)).match(/ id="[^"]+"/g);
  expect(new Set(ids).size).toBe(ids.length);
});

test('a GET form keeps the CSRF token out of the address', () => {
  expect(renderPage({}, h(Form, { action: '/ideas', method: 'get' }))).not.toContain('_csrf');
  expect(renderPage({}, rename(1))).toContain('name="_csrf" value="token"');
});

test('paging keeps the filters', () => {
  const html = renderPage({ url: '/ideas?sort=title&offset=20' }, h(Pager, { offset: 20, limit: 20, total: 41 }));
  expect(html).toContain('href="/ideas?sort=title"');
  expect(html).toContain('href="/ideas?sort=title&amp;offset=40"');
});
