// What `_web/routes/groups.py` sends.

interface Member {
  seat: number;
  name: string;
  bot: string | null;
  removed: boolean;
  evenings: number;
  total: number;
}

interface Group extends Pick<Table, "game" | "menu" | "stakes" | "chips"> {
  group: string;
  name: string;
  owner: number;
  evenings: number;
  tonight: string | null;
  members: Member[];
  seat: number | null;
  is_owner: boolean;
}

interface Evening {
  evening: number;
  table: string;
  began: string;
  games: number;
  closed: boolean;
  results: { seat: number; net: number; total: number }[];
}
