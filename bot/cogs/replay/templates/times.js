// Shows each time in the reader's own zone. Without scripts they stay in UTC.
const formats = Object.fromEntries(
  Object.entries({
    full: { dateStyle: "long", timeStyle: "short" },
    clock: { timeStyle: "short" },
  }).map(([name, options]) => [name, new Intl.DateTimeFormat(document.documentElement.lang, options)]),
);
for (const time of document.querySelectorAll("time")) {
  time.textContent = formats[time.className].format(new Date(time.dateTime));
}
