// Hides everyone's phrases, in this browser: at the table and in the waiting room alike.
const mute = document.getElementById("mute");

function apply() {
  document.body.classList.toggle("muted", mute.checked);
  document.cookie = "ddz_muted=; path=/games/; max-age=0"; // version 0.2 kept it there
  document.cookie = `ddz_muted=${mute.checked}; path=/; samesite=lax`;
}

mute.checked = document.cookie.includes("ddz_muted=true");
mute.addEventListener("change", apply);
apply();
