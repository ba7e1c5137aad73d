import type { SiteFeature } from '../../web/part.ts';
import { addContact } from './actions/add-contact.ts';
import { changeContactCode } from './actions/change-contact-code.ts';
import { createEvent } from './actions/create-event.ts';
import { createGroup } from './actions/create-group.ts';
import { createRequest } from './actions/create-request.ts';
import { deleteSubscription } from './actions/delete-subscription.ts';
import { findFreeTime } from './actions/find-free-time.ts';
import { getAgenda } from './actions/get-agenda.ts';
import { getEvent } from './actions/get-event.ts';
import { getGroups } from './actions/get-groups.ts';
import { getMessages } from './actions/get-messages.ts';
import { getPending } from './actions/get-pending.ts';
import { getSubscriptions } from './actions/get-subscriptions.ts';
import { importCalendar } from './actions/import-calendar.ts';
import { respond } from './actions/respond.ts';
import { searchContacts } from './actions/search-contacts.ts';
import { sendGroupMessage } from './actions/send-group-message.ts';
import { sendMessage } from './actions/send-message.ts';
import { subscribeCalendar } from './actions/subscribe-calendar.ts';
import { updateEvent } from './actions/update-event.ts';
import { updateGroup } from './actions/update-group.ts';
import { updateRequest } from './actions/update-request.ts';
import { updateSubscription } from './actions/update-subscription.ts';
import { findGroup, groupRecord, myGroups } from './chats/groups.ts';
import { findSourceMessage } from './chats/source-message.ts';
import { agenda, overdue } from './commitments/agenda.ts';
import { commitmentRecord } from './commitments/records.ts';
import { findCommitment } from './commitments/rows.ts';
import { demo } from './demo.ts';
import { erase, hasPrivate } from './erase.ts';
import { childJoined } from './events/children.ts';
import { feed } from './events/feed.ts';
import { sendEventReminders } from './events/reminders.ts';
import { exportPlans } from './export.ts';
import { calendarImporter } from './import/importer.ts';
import { chatPages } from './pages/chats.tsx';
import { commitmentPages } from './pages/commitments.tsx';
import { countsOf } from './pages/counts.ts';
import { pendingPages } from './pages/pending.tsx';
import { peoplePages } from './pages/people.tsx';
import { subscriptionPages } from './pages/subscriptions.tsx';
import { todayPage } from './pages/today.tsx';
import { keepCodeChanges } from './people/contact-code.ts';
import { knownBy, nameFor, STRANGER } from './people/visibility.ts';
import { search } from './search.ts';
import { eraseSubscriptions, hasAddresses } from './subscriptions/addresses.ts';
import { startRefreshing } from './subscriptions/refresh.ts';
import { findSubscription, subscriptionRecord, subscriptions, visibleSubscriptions } from './subscriptions/rows.ts';
import { tables } from './tables.ts';
import { today } from './today.ts';

export const plans: SiteFeature = {
  name: 'plans',
  title: 'Plans',
  optional: true,
  shared: false,
  readScope: 'plans:read',
  scopes: [
    { name: 'plans:read', label: 'Read your chats, contacts, events and requests', preset: 'read-only' },
    { name: 'plans:write', label: 'Send messages, invitations, requests and answers as you', preset: 'standard' },
  ],
  tables: [...tables, subscriptions],
  // A direct chat begins with its first message. Tracking it would make two waiting messages spoil each other's preview.
  untracked: [
    'chats',
    'readMarkers',
    'reminderChecks',
    'subscriptionAddresses',
    'subscriptionFetches',
    'subscribedEvents',
  ],
  actions: [
    searchContacts,
    addContact,
    changeContactCode,
    getGroups,
    createGroup,
    updateGroup,
    getMessages,
    sendMessage,
    sendGroupMessage,
    createEvent,
    updateEvent,
    createRequest,
    updateRequest,
    respond,
    getEvent,
    getAgenda,
    findFreeTime,
    getPending,
    importCalendar,
    getSubscriptions,
    subscribeCalendar,
    updateSubscription,
    deleteSubscription,
  ],
  instructions:
    'Plans: messages, invitations and answers cannot be unsent. Use search_contacts before saying someone is no contact; keep using their @handle; never choose between two people. ' +
    'Something agreed for a time is create_event (plan_entry only dates an idea); asking someone is create_request. ' +
    'If your person names another app (WhatsApp, mail), this is not the place. A pending event or request is not agreed or done: do not send it again.',
  records: {
    group: {
      read: (ctx, id) => groupRecord(ctx, findGroup(ctx, String(id))),
      choices: myGroups,
    },
    event: { read: (ctx, id) => commitmentRecord(ctx, findCommitment(ctx, Number(id), 'event')) },
    subscription: {
      read: (ctx, id) => subscriptionRecord(ctx, findSubscription(ctx, Number(id))),
      choices: visibleSubscriptions,
    },
    request: {
      read: (ctx, id) => commitmentRecord(ctx, findCommitment(ctx, Number(id), 'request')),
    },
  },
  demo,
  agenda,
  search,
  today,
  todayPage,
  overdue,
  feed,
  importers: [calendarImporter],
  sendReminders: sendEventReminders,
  start: startRefreshing,
  export: exportPlans,
  maskedName: (ctx, memberId) =>
    ctx.member.role === 'guest' && nameFor(ctx, ctx.member.id, memberId) === STRANGER ? STRANGER : undefined,
  knownBy,
  sourceMessage: findSourceMessage,
  childJoined,
  hasPrivate: (ctx, memberId) => hasPrivate(ctx, memberId) || hasAddresses(ctx, memberId),
  erase(ctx, memberId, also) {
    erase(ctx, memberId, also);
    eraseSubscriptions(ctx, memberId);
  },
  carryOver: { contactCodes: keepCodeChanges },
  settings: () => [
    { label: 'Reminders and free time', href: '/settings/calendar', icon: 'calendar', hint: 'For your events' },
  ],
  nav(ctx) {
    const { unread, unanswered } = countsOf(ctx);
    return [{ label: 'Plans', href: '/plans', icon: 'chat', count: unread + unanswered }];
  },
  pages(pages) {
    chatPages(pages);
    pendingPages(pages);
    peoplePages(pages);
    commitmentPages(pages);
    subscriptionPages(pages);
  },
};
