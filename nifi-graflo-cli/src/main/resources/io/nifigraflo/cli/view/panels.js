/** The legend, the search and the properties. The graph's text enters the page only as text nodes. */
(function () {
  const MAX_LISTED = 50;
  const NO_RELATION = '(no relation)';
  const byId = id => document.getElementById(id);
  const data = JSON.parse(byId('data').textContent);
  const number = value => value.toLocaleString('en');

  document.title = byId('title').textContent = data.title;
  byId('summary').textContent = data.summary;
  byId('summary').classList.toggle('partial', data.partial);
  byId('query').textContent = data.query;
  byId('query').hidden = data.query === null;

  const drawing = new Drawing(byId('graph'), data);
  const {cy} = drawing;

  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
  }

  function dot(type) {
    const mark = make('span', 'dot');
    mark.style.background = drawing.colours.get(type);
    return mark;
  }

  function row(mark, name, note, onClick) {
    const button = make('button', 'row', mark, make('span', 'name', name), make('span', 'note', note));
    button.title = name;
    button.addEventListener('click', () => onClick(button));
    return button;
  }

  function vertexRow(node, note, target = node) {
    const {type, caption} = node.data('vertex');
    return row(dot(type), caption, note, () => {
      show(target);
      drawing.fit(around(target), byId('details').offsetWidth);
    });
  }

  function listed(elements, toRow) {
    const more = elements.length > MAX_LISTED ? [make('p', 'note', `and ${number(elements.length - MAX_LISTED)} more`)] : [];
    return [...elements.slice(0, MAX_LISTED).map(toRow), ...more];
  }

  function legend(section, counts, elements, nameOf, markOf) {
    const groups = Map.groupBy(elements.toArray(), nameOf);
    for (const {name, total} of counts) {
      const members = cy.collection(groups.get(name) ?? []);
      if (members.empty() && data.query !== null) {
        continue;
      }
      const note = members.length === total ? number(total) : `${number(members.length)} of ${number(total)}`;
      const button = row(markOf(name), name ?? NO_RELATION, note, () => {
        const hide = button.getAttribute('aria-pressed') === 'true';
        button.setAttribute('aria-pressed', !hide);
        drawing.hide(members, hide);
      });
      button.setAttribute('aria-pressed', true);
      section.append(button);
    }
  }

  function around(element) {
    return element.isNode() ? element.closedNeighborhood() : element.union(element.connectedNodes());
  }

  function show(element) {
    const {vertex, edge} = element.data();
    const close = make('button', '', '×');
    close.setAttribute('aria-label', 'Close');
    close.addEventListener('click', search);
    const properties = make('table', '',
      ...(vertex ?? edge).properties.map(([name, value]) => make('tr', '', make('th', '', name), make('td', '', value))));
    byId('details').replaceChildren(
      make('header', '', vertex ? dot(vertex.type) : make('span', 'line'), make('span', 'name', vertex ? vertex.type : 'edge'), close),
      make('h3', '', vertex ? vertex.caption : edge.relation ?? NO_RELATION),
      properties,
      ...(vertex ? edgesOf(element) : endsOf(element)));
    byId('details').hidden = false;
    drawing.light(around(element), element);
  }

  function edgesOf(node) {
    const edges = node.connectedEdges();
    return [make('h2', '', `Edges in this picture: ${number(edges.length)}`), ...listed(edges, edge => {
      const relation = edge.data('edge').relation ?? NO_RELATION;
      return edge.source().same(node) ? vertexRow(edge.target(), `→ ${relation}`, edge) : vertexRow(edge.source(), `← ${relation}`, edge);
    })];
  }

  function endsOf(edge) {
    return [make('h2', '', 'Ends'), vertexRow(edge.source(), 'source'), vertexRow(edge.target(), 'target')];
  }

  const plain = text => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

  /** Lists the vertices that have the text: first those with just that caption, then those with it in their caption. */
  function search() {
    const wanted = plain(byId('search').value.trim());
    byId('details').hidden = true;
    if (wanted === '') {
      byId('found').replaceChildren();
      drawing.light();
      return;
    }
    const rank = node => {
      const caption = plain(node.data('vertex').caption);
      return caption === wanted ? 2 : Number(caption.includes(wanted));
    };
    const found = cy.nodes().not('.hidden')
      .filter(node => rank(node) > 0 || node.data('vertex').properties.some(([, value]) => plain(value).includes(wanted)))
      .sort((a, b) => rank(b) - rank(a));
    byId('found').replaceChildren(
      make('h2', '', `Found in this picture: ${number(found.length)}`), ...listed(found, node => vertexRow(node, node.data('vertex').type)));
    drawing.light(found);
  }

  legend(byId('types'), data.types, cy.nodes(), node => node.data('vertex').type, dot);
  legend(byId('relations'), data.relations, cy.edges(), edge => edge.data('edge').relation, () => make('span', 'line'));
  cy.on('tap', ({target}) => target === cy ? search() : show(target));
  byId('search').addEventListener('input', search);
  byId('search').addEventListener('keydown', ({key}) => key === 'Enter' && byId('found').querySelector('button')?.click());
  byId('zoom-in').addEventListener('click', () => drawing.zoomBy(1.5));
  byId('zoom-out').addEventListener('click', () => drawing.zoomBy(1 / 1.5));
  byId('fit').addEventListener('click', () => drawing.fit());
})();
