belief network "abc"
node A {
  type : discrete [ 2 ] = { "y", "n" };
  position: (150, 300);
}
node B { type: discrete[2] = { "y", "n" } } // with no semicolon
node C {
  name: "node; 50% {potential}";
  type : discrete [ 2 ] = { "y", "n" };
  position: (450, 1350);
}
probability ( A ) { 0.2, 0.8; }
probability ( B ) { 0.7, 0.3; }
probability ( C | A, B ) {
  (0, 0) : 0.9, 0.1;
  (1, 0) : 0.3, 0.7;
  (0, 1) : 0.6, 0.4;
  default : 0.1, 0.9;
}
