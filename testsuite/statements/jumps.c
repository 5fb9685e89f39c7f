void jump(int n) {
  break; // error: 'break' is not within a loop or a switch
  continue; // error: 'continue' is not within a loop
  switch (n) { case 0: continue; } // error: 'continue' is not within a loop
  while (n) switch (n) { case 0: continue; default: break; }
  goto nowhere; // error at `nowhere`: undefined label 'nowhere'
twice:; // note at `twice`: it first appears here
twice:; // error at `twice`: redefinition of label 'twice'
}
void other(void) { goto twice; } // error at `twice`: undefined label 'twice'
