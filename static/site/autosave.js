// Choices in a `data-saves` element are saved as they are made.
//
// Only the one that changed is sent, as the others may be older than another tab's. One that
// could not be saved goes back to how it was.
const PATIENCE = 8000; // ms

const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);
const named = (group, name) => group.querySelectorAll(`[name="${name}"]`);

/** Shows what the server has, such as after a change in another tab. */
export function showSaved(group, name, value) {
  for (const input of named(group, name)) {
    input.defaultChecked = input.type === "checkbox" ? value : input.value === value;
    if (!group.matches(".htmx-request")) input.checked = input.defaultChecked;
  }
}

document.addEventListener("htmx:configRequest", ({ target: group, detail }) => {
  if (!group.matches("[data-saves]")) return;
  const input = detail.triggeringEvent.target;
  for (const name of Object.keys(detail.parameters)) delete detail.parameters[name];
  detail.parameters[input.name] = `${valueOf(input)}`;
  detail.timeout = PATIENCE;
});

document.addEventListener("htmx:afterRequest", ({ detail: { elt: group, xhr, requestConfig } }) => {
  if (!group.matches("[data-saves]")) return;
  const { name, type } = requestConfig.triggeringEvent.target;
  const sent = requestConfig.parameters[name];
  for (const input of named(group, name)) {
    if (xhr.status !== 204) input.checked = input.defaultChecked;
    else input.defaultChecked = type === "checkbox" ? sent === "true" : input.value === sent;
  }
});
