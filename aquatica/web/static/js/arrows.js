// The arrow keys move from a card to the nearest one in that direction.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_PENALTY = 3;

function centre(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

export function moveBetweenCards(event) {
  const direction = DIRECTIONS[event.key];
  if (!direction || event.altKey || event.metaKey || !event.target.matches("button.piece")) return;
  const [x, y] = centre(event.target);
  let best = { distance: Infinity };
  for (const card of document.querySelectorAll("button.piece:not([hidden])")) {
    const [across, down] = [centre(card)[0] - x, centre(card)[1] - y];
    const ahead = across * direction[0] + down * direction[1];
    const aside = Math.abs(across * direction[1] + down * direction[0]);
    const distance = ahead + SIDEWAYS_PENALTY * aside;
    if (ahead > 4 && distance < best.distance) best = { card, distance };
  }
  event.preventDefault();
  best.card?.focus();
}
