package jgo.arch.x86;

/** The encodings of {@link Op} that several widths share, or that are too long for its table. */
final class Families {
  static final String MOVW =
      "r,rm: 66 89; rm,r: 66 8B; any16,+r: 66 B8; any16,rm: 66 C7 /0; sreg,rm: 8C; rm,sreg: 8E";
  static final String MOVL =
      "r,rm: 89; rm,r: 8B; i32,+r: B8; i32,rm: C7 /0; rm,x: (66) 0F 6E; x,rm: (66) 0F 7E;"
          + "cr,R: 0F 20; R,cr: 0F 22; dr,R: 0F 21; R,dr: 0F 23";
  static final String MOVQ =
      "r,rm: W 89; rm,r: W 8B; s32,R: W C7 /0; i32,+r: amd64 B8; i64,+r: W B8; i32,m: W C7 /0;"
          + "xm,x: F3 0F 7E; x,m: 66 0F D6; R,x: (66) W 0F 6E; x,R: (66) W 0F 7E;"
          + "pm,p: 0F 6F; p,m: 0F 7F; X,p: F2 0F D6;"
          + "cr,R: 0F 20; R,cr: 0F 22; dr,R: 0F 21; R,dr: 0F 23";
  static final String MOVBE = "m,r: 0F 38 F0; r,m: 0F 38 F1";

  static final String XCHG = "AX,+r: 90; +r,AX: 90; r,rm: 87; rm,r: 87";
  static final String ADD = "s8,rm: 83 /0; iz,AX: 05; iz,rm: 81 /0; r,rm: 01; rm,r: 03";
  static final String OR = "s8,rm: 83 /1; iz,AX: 0D; iz,rm: 81 /1; r,rm: 09; rm,r: 0B";
  static final String ADC = "s8,rm: 83 /2; iz,AX: 15; iz,rm: 81 /2; r,rm: 11; rm,r: 13";
  static final String SBB = "s8,rm: 83 /3; iz,AX: 1D; iz,rm: 81 /3; r,rm: 19; rm,r: 1B";
  static final String AND = "s8,rm: 83 /4; iz,AX: 25; iz,rm: 81 /4; r,rm: 21; rm,r: 23";
  static final String SUB = "s8,rm: 83 /5; iz,AX: 2D; iz,rm: 81 /5; r,rm: 29; rm,r: 2B";
  static final String XOR = "s8,rm: 83 /6; iz,AX: 35; iz,rm: 81 /6; r,rm: 31; rm,r: 33";
  static final String CMP = "rm,s8: 83 /7; AX,iz: 3D; rm,iz: 81 /7; rm,r: 39; r,rm: 3B";
  static final String TEST = "iz,AX: A9; iz,rm: F7 /0; r,rm: 85; rm,r: 85";
  static final String IMUL = "rm: F7 /5; s8,rr: 6B; iz,rr: 69; rm,r: 0F AF";
  static final String IMUL3 = "s8,rm,r: 6B; iz,rm,r: 69";
  static final String ROL = "1,rm: D1 /0; u8,rm: C1 /0; CX,rm: D3 /0";
  static final String ROR = "1,rm: D1 /1; u8,rm: C1 /1; CX,rm: D3 /1";
  static final String RCL = "1,rm: D1 /2; u8,rm: C1 /2; CX,rm: D3 /2";
  static final String RCR = "1,rm: D1 /3; u8,rm: C1 /3; CX,rm: D3 /3";
  static final String SAR = "1,rm: D1 /7; u8,rm: C1 /7; CX,rm: D3 /7";
  static final String SHL =
      "1,rm: D1 /4; u8,rm: C1 /4; CX,rm: D3 /4; i8,r,rm: 0F A4; CX,r,rm: 0F A5";
  static final String SHR =
      "1,rm: D1 /5; u8,rm: C1 /5; CX,rm: D3 /5; i8,r,rm: 0F AC; CX,r,rm: 0F AD";
  static final String BT = "s8,rm: 0F BA /4; r,rm: 0F A3";
  static final String BTS = "s8,rm: 0F BA /5; r,rm: 0F AB";
  static final String BTR = "s8,rm: 0F BA /6; r,rm: 0F B3";
  static final String BTC = "s8,rm: 0F BA /7; r,rm: 0F BB";

  private Families() {}
}
