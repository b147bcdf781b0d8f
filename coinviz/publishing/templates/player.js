"use strict";
const byId = (id) => document.getElementById(id);
const { fps, stopOfFrame, tosses, numbers, notes } = JSON.parse(byId("data").textContent);
const [video, play, scrub] = ["picture", "play", "scrub"].map(byId);
const cells = document.querySelectorAll("dd");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const lastStop = tosses.length - 1;
let stop = 0;
let playing = false;
let timer;

function showNumbers(index) {
  stop = index;
  scrub.value = index;
  scrub.setAttribute("aria-valuetext", tosses[index]);
  numbers[index].forEach((text, cell) => { cells[cell].textContent = text; });
  byId("note").textContent = notes[index] ?? "";
}

function seek(frame) {
  video.currentTime = (frame + 0.5) / fps;
}

function showStill(index) {
  showNumbers(Math.max(0, Math.min(lastStop, index)));
  seek(stopOfFrame.length + stop);
}

function setPlaying(now) {
  playing = now;
  play.textContent = now ? play.dataset.pause : play.dataset.play;
  byId("numbers").setAttribute("aria-live", now ? "off" : "polite");
}

function goTo(index) {
  setPlaying(false);
  clearInterval(timer);
  video.pause();
  showStill(index);
}

function followFilm() {
  const frame = Math.floor(video.currentTime * fps);
  // The stills begin where the film ends, so stop just short of it.
  if (frame >= stopOfFrame.length - 2) goTo(lastStop);
  else showNumbers(stopOfFrame[frame]);
}

function toggle() {
  if (playing) return goTo(stop);
  if (stop === lastStop) showStill(0);
  setPlaying(true);
  if (reducedMotion.matches) {
    timer = setInterval(() => (stop + 1 >= lastStop ? goTo(lastStop) : showStill(stop + 1)), 1000);
    return;
  }
  seek(Math.max(0, stopOfFrame.findIndex((index) => index > stop) - 1));
  timer = setInterval(followFilm, 15);
  video.play().catch(() => {}); // rejected when a step interrupts it
}

function fullScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.querySelector("main").requestFullscreen();
}

const back = () => goTo(stop - 1);
const forward = () => goTo(stop + 1);
const keys = {
  ArrowRight: forward, ArrowDown: forward, PageDown: forward,
  ArrowLeft: back, ArrowUp: back, PageUp: back,
  Home: () => goTo(0), End: () => goTo(lastStop),
  " ": toggle, f: fullScreen, F: fullScreen,
};

addEventListener("keydown", (event) => {
  const pressesButton = event.key === " " && event.target.matches("button");
  if (!keys[event.key] || pressesButton || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
});
play.onclick = video.onclick = toggle;
byId("back").onclick = back;
byId("forward").onclick = forward;
byId("full").onclick = fullScreen;
byId("full").hidden = !document.fullscreenEnabled;
scrub.oninput = () => goTo(Number(scrub.value));

const bytes = Uint8Array.from(atob(byId("video").textContent), (letter) => letter.charCodeAt(0));
video.onloadedmetadata = () => { if (!playing) showStill(stop); };
video.src = URL.createObjectURL(new Blob([bytes], { type: "video/mp4" }));
showNumbers(0);
