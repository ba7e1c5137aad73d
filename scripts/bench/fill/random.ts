interface Random {
  below(limit: number): number;
  pick<Item>(items: readonly Item[]): Item;
}

/** The MINSTD generator, so that every run measures the same data. */
export function seededRandom(seed: number): Random {
  let state = seed;
  const below = (limit: number): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] as Item };
}
