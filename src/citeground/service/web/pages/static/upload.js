// Names the chosen files, refuses a form that is too large before it is sent, and copies the pull list.
const inputs = [...document.querySelectorAll("input[type=file]")];

for (const input of inputs) {
  const label = input.closest(".drop")?.querySelector("strong");
  const invitation = label?.textContent;
  input.addEventListener("change", () => {
    const { files } = input;
    if (label) label.textContent = files.length > 1 ? `${files.length} files` : (files[0]?.name ?? invitation);
    const largest = Number(input.dataset.largest);
    const size = inputs.flatMap((each) => [...each.files]).reduce((sum, file) => sum + file.size, 0);
    for (const each of inputs) each.setCustomValidity("");
    if (size > largest) input.setCustomValidity(`This is over ${largest / 1e6} MB in all; send it in parts.`);
    if (files.length) input.reportValidity();
  });
}

const copy = document.getElementById("copy");
// Only a page that came by HTTPS, or from this machine, has a clipboard.
if (copy && navigator.clipboard) {
  copy.hidden = false;
  copy.addEventListener("click", async () => {
    const list = document.getElementById("pull-list");
    list.select();
    await navigator.clipboard.writeText(list.value);
    copy.textContent = "Copied";
  });
}
