net abc
{
 HEADER = { ID = abc; NAME = "abc"; };
 node A
  {
   TYPE = CPT;
   SCREEN = { POSITION = { CENTER_X = 10; CENTER_Y = 20; WIDTH = 76; }; COLOR = 1; };
   PARENTS = ();
   DEFINITION = { NAMESTATES = (y, n); PROBABILITIES = (0.2, 0.8); };
  };
 submodel Inner
  {
   node B { TYPE = CPT; DEFINITION = { NAMESTATES = (y, n); PROBABILITIES = (0.7, 0.3); }; };
  };
 node C
  {
   TYPE = CPT;
   HEADER = { ID = C; NAME = "node; 50% {potential}"; COMMENT = "One\n\"tw\ 
     o\""; };
   SCREEN = { POSITION = { CENTER_X = 30; CENTER_Y = 90; }; };
   PARENTS = (A, B);
   DEFINITION =
    {
     NAMESTATES = (y, n);
     PROBABILITIES = (0.9, 0.1, 0.6, 0.4,
     0.3, 0.7, 0.1, 0.9);
    };
  };
 OBSERVATION_COST = { node A { PARENTS = (); COSTS = (0.0); }; };
};
