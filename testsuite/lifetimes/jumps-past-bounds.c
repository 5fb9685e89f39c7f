void jump(int n) {
  goto before;
before:;
  goto after; // error: this jump enters the scope of 'array', whose type is
  int array[n]; // note at `array`: declared here
after:
  if (n) goto before;
  switch (n) {
    typedef int row[n]; // note at `row`: declared here
  case 1:; // error: the switch enters the scope of 'row', whose type is variably
  }
  switch (n) { case 1: { int inner[n]; } case 2:; }
}
