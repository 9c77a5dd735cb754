// Hides everyone's phrases, in this browser.
const mute = document.getElementById("mute");
const phrases = document.querySelector(".phrases");

mute.checked = document.cookie.includes("ddz_muted=true");
phrases.classList.toggle("muted", mute.checked);
mute.addEventListener("change", () => {
  phrases.classList.toggle("muted", mute.checked);
  document.cookie = `ddz_muted=${mute.checked}; path=/games/; samesite=lax`;
});
