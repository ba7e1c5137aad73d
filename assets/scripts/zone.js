// Loaded only for a member who has no time zone yet: saves this browser's.

const timezone = Intl.DateTimeFormat().resolvedOptions().timeZone;
// What browsers answer when they hide their zone. The room's is then the better guess.
const PLACEHOLDER_ZONES = ['UTC', 'Etc/Unknown', 'Atlantic/Reykjavik'];

if (timezone && !PLACEHOLDER_ZONES.includes(timezone)) {
  const token = document.querySelector('meta[name=csrf-token]').content;
  // If this fails, the next page tries again.
  fetch('/settings/me/zone', { method: 'POST', body: new URLSearchParams({ _csrf: token, timezone }) }).catch(() => {});
}
