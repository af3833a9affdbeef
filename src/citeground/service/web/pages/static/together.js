// Ticks many rows at once, and says how many citations a decision will cover. The page works without it.
const form = document.querySelector("#together");

function recount() {
  const citations = new FormData(form).getAll("items").flatMap((numbers) => numbers.split(" ")).length;
  form.querySelector(".primary").textContent = `Save for ${citations} citation${citations === 1 ? "" : "s"}`;
}

if (form) {
  const all = form.querySelector("#tick-unchecked");
  // What is wrong or suspect is ticked only by hand.
  const boxes = form.querySelectorAll(".unchecked [name=items]");
  all.hidden = !boxes.length;
  all.addEventListener("click", () => {
    boxes.forEach((box) => (box.checked = true));
    recount();
  });
  form.addEventListener("change", recount);
  recount();
}
