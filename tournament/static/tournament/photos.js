// Says that too many photos were chosen before they are sent, which could take many minutes.

const form = document.querySelector("form[data-megabytes]");

form?.addEventListener("change", ({ target }) => {
  const files = [...target.files];
  const megabytes = files.reduce((sum, file) => sum + file.size, 0) / 1e6;
  const fits = files.length <= form.dataset.files && megabytes <= form.dataset.megabytes;
  target.setCustomValidity(fits ? "" : form.dataset.tooMuch);
  target.reportValidity();
});
