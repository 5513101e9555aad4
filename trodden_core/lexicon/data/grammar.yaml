# The phrases from which intents are built.
grammar:
  filler: a, an, the, this, that, these, those, to, of, in, on, at, for, with, and, or, from, by, into, my, your, our, their, its, it, is, are, be, please, now, i, i'm, you, btn, button, ic, icon, img, iv, tv, et, 的, 了, 请, 一下, 一个, 这个, 那个, 该, 立即, 马上, 去, 我, 您, 你, 和, 与, 按钮, 图标
