// Short names for the types of the contract, which `npm run check` generates from openapi/openapi.json.

declare namespace Wire {
  type Schemas = import("contract").components["schemas"];

  type Command = Schemas["CommandInput"];
  type Order<Type extends Command["type"]> = Extract<Command, { type: Type }>;
  type NewGame = Schemas["NewGame"];
  type NewFork = Schemas["NewFork"];
  type NewPlayer = Schemas["JoinRequest"];
  type Effect = Schemas["EffectInput"];

  type Created = Schemas["Created"];
  type Problem = Omit<Schemas["Problem"], "events"> & Pick<Schemas["ErrorFrame"], "events">;
  type Joined = Schemas["Joined"];
  type Imported = Schemas["Imported"];
  type Listing = Schemas["Listing"];
  type BandReport = Schemas["BandReport"];
  type NamedPack = Schemas["NamedPack"];
  type Pack = Schemas["Pack"];
  type Text = Schemas["Text"];
  type Profile = Schemas["Profile"];

  type View = Schemas["View"];
  type Side = Schemas["Side"];
  type Point = Schemas["Point"];
  type Waypoint = Schemas["Waypoint"];
  type Region = Schemas["Region"];
  type Battlefield = Schemas["Battlefield"];
  type Piece = Battlefield["terrain"][number];
  type Solid = Schemas["Solid"];
  type Area = Schemas["Area"];
  type Pit = Schemas["Pit"];
  type Ground = Area["ground"];
  type Fighter = Schemas["Fighter"];
  type Hostile = Schemas["Hostile"];
  type Objective = Schemas["Objective"];
  type Figure = Pick<Fighter, "id" | "at" | "base">;
  type Decision = View["pending"][number];
  type Asked<Kind extends Decision["kind"]> = Extract<Decision, { kind: Kind }>;

  type UpdatePage = Schemas["UpdatePage"];
  type Update = UpdatePage["updates"][number];
  type Event = Update["events"][number];
  type Roll = Extract<Event, { type: "dice_rolled" }>;
  type Term = Schemas["Term"];
  type Timeline = Schemas["Timeline"];
  type Options = Schemas["Options"];
  type Option = Schemas["Option"];
  type Preview = Schemas["Preview"];
  type Odds = Schemas["Odds"];

  type Standings = Schemas["Standings"];
  type Review = Schemas["Review"];
  type Misplay = Schemas["Misplay"];
  type TurningPoint = Schemas["TurningPoint"];
  type Answer = Misplay["better"][number];
}
