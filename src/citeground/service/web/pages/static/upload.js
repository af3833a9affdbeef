// Names the chosen file, and refuses one that is too large before it is sent.
const input = document.querySelector("input[type=file]");

input?.addEventListener("change", () => {
  const [file] = input.files;
  const largest = Number(input.dataset.largest);
  document.getElementById("chosen").textContent = file?.name ?? "Drop a file here, or choose one";
  input.setCustomValidity(file?.size > largest ? `This file is over ${largest / 1e6} MB; split it.` : "");
  input.reportValidity();
});
