/**
 * Places the vertices by forces: all repel each other, edges pull, and gravity keeps loose parts in sight.
 * Cytoscape's own force layout is too slow for thousands of vertices. The same graph always gets the same picture.
 */
function layOut(count, edges, aspect) {
  // A few vertices keep their distance, to make room for all captions, but do not drive other clusters away.
  const [EDGE_LENGTH, REPULSION, REACH, GRAVITY] = count <= 60 ? [140, 6000, 130, 0.04] : [60, 260, Infinity, 0.05];
  const PAIRS_TO_SPEND = 4e8;
  const steps = Math.max(60, Math.min(500, Math.round(PAIRS_TO_SPEND / (count * count / 2))));
  const [x, y, vx, vy, degree] = Array.from({length: 5}, () => new Float64Array(count));

  const pairs = new Map();
  for (const {source, target} of edges) {
    if (source !== target) {
      pairs.set(Math.min(source, target) * count + Math.max(source, target), [source, target]);
    }
  }
  const springs = [...pairs.values()];
  springs.flat().forEach(end => degree[end]++);

  const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
  for (let i = 0; i < count; i++) {
    x[i] = 20 * Math.sqrt(i + 0.5) * Math.cos(i * GOLDEN_ANGLE);
    y[i] = 20 * Math.sqrt(i + 0.5) * Math.sin(i * GOLDEN_ANGLE);
  }

  function pull(heat) {
    for (const [a, b] of springs) {
      const dx = x[b] + vx[b] - x[a] - vx[a];
      const dy = y[b] + vy[b] - y[a] - vy[a];
      const distance = Math.hypot(dx, dy) || 1;
      // An edge between two hubs is slack, and of its ends the one with fewer edges gives way.
      const force = heat * (distance - EDGE_LENGTH) / distance / Math.min(degree[a], degree[b]);
      const share = degree[a] / (degree[a] + degree[b]);
      vx[b] -= dx * force * share;
      vy[b] -= dy * force * share;
      vx[a] += dx * force * (1 - share);
      vy[a] += dy * force * (1 - share);
    }
  }

  function repel(heat) {
    const strength = REPULSION * heat;
    // At first it reaches far, which untangles the picture.
    const fading = Math.min(1, 2 * (1 - heat)) / (REACH * REACH);
    for (let a = 0; a < count; a++) {
      let sumX = 0;
      let sumY = 0;
      for (let b = a + 1; b < count; b++) {
        const dx = x[b] - x[a];
        const dy = y[b] - y[a];
        const squared = dx * dx + dy * dy + 25;
        const force = strength / (squared + squared * squared * fading);
        sumX += dx * force;
        sumY += dy * force;
        vx[b] += dx * force;
        vy[b] += dy * force;
      }
      vx[a] -= sumX;
      vy[a] -= sumY;
    }
  }

  for (let step = 0; step < steps; step++) {
    const heat = Math.pow(0.02, (step / steps) ** 2);
    pull(heat);
    repel(heat);
    for (let i = 0; i < count; i++) {
      const gravity = GRAVITY * heat * (degree[i] ? 1 : 1.8);
      vx[i] = 0.6 * (vx[i] - x[i] * gravity / aspect);
      vy[i] = 0.6 * (vy[i] - y[i] * gravity);
      x[i] += vx[i];
      y[i] += vy[i];
    }
  }
  return Array.from(x, (_, i) => ({x: x[i], y: y[i]}));
}
