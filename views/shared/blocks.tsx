import type { ComponentChildren, VNode } from 'preact';
import { Button, ButtonLink } from './buttons.tsx';
import { classes } from './classes.ts';
import { Form, type HiddenValues, useFailure } from './form.tsx';
import { Icon, type IconName } from './icon.tsx';
import type { Tone } from './marks.tsx';

interface Block {
  class?: string;
  id?: string;
  children?: ComponentChildren;
}

export function Card({ class: extra, ...block }: Block): VNode {
  return <div {...block} class={classes('card', extra)} />;
}

export function Rows({ class: extra, ...block }: Block): VNode {
  return <ul {...block} class={classes('rows', extra)} />;
}

interface RowProps extends Block {
  title: ComponentChildren;
  href?: string;
  /** Before the title: a tick, an avatar, an icon or an emoji. */
  lead?: ComponentChildren;
  meta?: ComponentChildren;
  actions?: ComponentChildren;
  done?: boolean;
}

export function Row({ title, href, lead, meta, actions, done, children, ...block }: RowProps): VNode {
  const Title = href ? 'a' : 'span';
  return (
    <li id={block.id} class={classes('row', done && 'done', block.class)}>
      {lead && <div class="row-lead">{lead}</div>}
      <div class="row-body">
        <Title class="row-title" href={href} dir="auto">
          {title}
        </Title>
        {meta && <div class="meta">{meta}</div>}
        {children}
      </div>
      {actions && <div class="row-actions">{actions}</div>}
    </li>
  );
}

/** Labelled values. Those without a value are left out. */
export function Facts({ items }: { items: readonly (readonly [label: string, value: ComponentChildren])[] }): VNode {
  return (
    <dl class="facts">
      {items
        .filter(([, value]) => value || value === 0)
        .map(([label, value]) => (
          <div>
            <dt>{label}</dt>
            <dd dir="auto">{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Empty({
  emoji = '🌱',
  title,
  action,
  children,
}: {
  emoji?: string;
  title: string;
  action?: ComponentChildren;
  children?: ComponentChildren;
}): VNode {
  return (
    <div class="empty">
      <span class="empty-emoji" aria-hidden="true">
        {emoji}
      </span>
      <p class="empty-title">{title}</p>
      {children && <p class="muted">{children}</p>}
      {action && <div class="cluster">{action}</div>}
    </div>
  );
}

export function Notice({
  tone = 'accent',
  icon,
  children,
}: {
  tone?: Tone;
  icon?: IconName;
  children: ComponentChildren;
}): VNode {
  return (
    <div class={`notice ${tone}`}>
      <Icon name={icon ?? (tone === 'warning' || tone === 'problem' ? 'alert' : 'info')} />
      <div>{children}</div>
    </div>
  );
}

interface DisclosureProps extends Block {
  summary: ComponentChildren;
  icon?: IconName;
  open?: boolean;
  /** The action and hidden values of a form inside, whose failure opens it. */
  action?: string;
  hidden?: HiddenValues;
}

export function Disclosure({ summary, icon, open, action, hidden, children, ...block }: DisclosureProps): VNode {
  const failed = useFailure(action, hidden);
  return (
    <details id={block.id} class={classes('disclosure', block.class)} open={open || Boolean(failed)}>
      <summary>
        {icon && <Icon name={icon} />}
        {summary}
      </summary>
      <div class="stack">{children}</div>
    </details>
  );
}

interface ConfirmProps {
  title: string;
  action: string;
  hidden?: HiddenValues;
  button: string;
  /** Where "Cancel" leads. */
  cancel: string;
  children?: ComponentChildren;
}

/** The whole body of a page that asks before something is destroyed. */
export function Confirm({ title, action, hidden, button, cancel, children }: ConfirmProps): VNode {
  return (
    <Form action={action} hidden={hidden} class="card confirm">
      <h1 dir="auto">{title}</h1>
      {children}
      <div class="cluster">
        <Button variant="danger" class="solid">
          {button}
        </Button>
        <ButtonLink href={cancel}>Go back</ButtonLink>
      </div>
    </Form>
  );
}
