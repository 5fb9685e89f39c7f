void jump(int n) {
  break; // error: 'break' is not within a loop or a switch
  continue; // error: 'continue' is not within a loop
  switch (n) { case 0: continue; } // error: 'continue' is not within a loop
  while (n) switch (n) { case 0: continue; default: break; }
  goto nowhere; // error: the label 'nowhere' is used but not defined
twice:; // note at `twice`: the first one is here
twice:; // error: the label 'twice' is already defined
}
void other(void) { goto twice; } // error: the label 'twice' is used but not defined
