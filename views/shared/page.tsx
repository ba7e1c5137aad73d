import type { ComponentChildren, VNode } from 'preact';
import { ButtonLink } from './buttons.tsx';
import { useFrame } from './frame.ts';
import { Icon } from './icon.tsx';
import { Count } from './marks.tsx';

interface PageHeaderProps {
  title: ComponentChildren;
  emoji?: string | null;
  lead?: ComponentChildren;
  back?: { href: string; label: string };
  /** The page's buttons. */
  children?: ComponentChildren;
}

export function PageHeader({ title, emoji, lead, back, children }: PageHeaderProps): VNode {
  return (
    <div class="page-header">
      {back && (
        <a class="back" href={back.href}>
          <Icon name="left" />
          <bdi>{back.label}</bdi>
        </a>
      )}
      <div class="page-title">
        <h1 dir="auto">
          {emoji && <span aria-hidden="true">{emoji} </span>}
          {title}
        </h1>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {children && <div class="cluster">{children}</div>}
    </div>
  );
}

interface SectionProps {
  title: ComponentChildren;
  lead?: ComponentChildren;
  actions?: ComponentChildren;
  id?: string;
  children?: ComponentChildren;
}

export function Section({ title, lead, actions, id, children }: SectionProps): VNode {
  return (
    <section class="section" id={id}>
      <div class="section-header">
        <h2 dir="auto">{title}</h2>
        {actions && <div class="cluster">{actions}</div>}
        {lead && <p class="muted">{lead}</p>}
      </div>
      {children}
    </section>
  );
}

interface Tab {
  label: string;
  href: string;
  count?: number;
  /** By default, whether `href` is this page's path. */
  current?: boolean;
}

export function Tabs({ label, items }: { label: string; items: readonly Tab[] }): VNode {
  const { path } = useFrame();
  return (
    <nav class="tabs" aria-label={label}>
      {items.map((tab) => (
        <a href={tab.href} aria-current={(tab.current ?? tab.href === path) ? 'page' : undefined}>
          <bdi>{tab.label}</bdi> <Count value={tab.count} />
        </a>
      ))}
    </nav>
  );
}

/** For `data-more`: this page's address when its list shows that many rows. */
export function useLonger(rows: number | undefined): string | undefined {
  const { path, url } = useFrame();
  const query = new URLSearchParams(url.slice(path.length));
  query.set('show', String(rows));
  return rows ? `${path}?${query}` : undefined;
}

interface PagerProps {
  offset: number;
  limit: number;
  total: number;
  /** With script, the list grows to this many rows when its end comes into view. */
  more?: number;
  /** Where the other pages are, if not at this address. */
  path?: string;
}

/** Links to this same address with another `offset`. */
export function Pager({ offset, limit, total, more, path: elsewhere }: PagerProps): VNode | null {
  const { url: here } = useFrame();
  const longer = useLonger(more);
  if (offset === 0 && total <= limit) return null;
  const url = elsewhere ?? here;
  const [path] = url.split('?');
  const at = (start: number): string => {
    const query = new URLSearchParams(url.slice(path?.length));
    if (start > 0) query.set('offset', String(start));
    else query.delete('offset');
    return query.size ? `${path}?${query}` : `${path}`;
  };
  const end = Math.min(offset + limit, total);
  return (
    <nav class="pager" aria-label="Pages" data-more={end < total ? longer : undefined}>
      {offset > 0 && (
        <ButtonLink href={at(Math.min(offset, total) - limit)} icon="left" small>
          Previous
        </ButtonLink>
      )}
      <span class="muted small">{offset < total && `${offset + 1}–${end} of ${total}`}</span>
      {end < total && (
        <ButtonLink href={at(end)} small>
          Next <Icon name="right" />
        </ButtonLink>
      )}
    </nav>
  );
}
