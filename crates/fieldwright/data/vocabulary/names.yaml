# Words by which the name of a business and a postal address are known.
lists:
  # Case, points and spaces do not matter: `sa` finds "S.A." too.
  legal_forms:
    en: >-
      ltd, limited, inc, incorporated, corp, corporation, co, company, llc, llp, lp, plc, pllc, pty, pty ltd, pte,
      pte ltd, pvt, pvt ltd, private limited, co ltd, limited liability company, ulc, dac, cic
    de: gmbh, mbh, ag, kg, ohg, gbr, ug, ug haftungsbeschränkt, kgaa, gmbh co kg, gmbh co ohg, ag co kg, se, ev, ek, eg, ges mbh
    fr: sa, sas, sasu, sarl, eurl, snc, scop, sprl, sàrl, selarl
    es: sl, slu, sau, sa de cv, s de rl, s de rl de cv, s coop
    it: spa, srl, srls, sapa
    nl: bv, nv, vof, bvba, cvba, vzw
    pt: lda, ltda, eireli, unipessoal lda
    other: ab, asa, a/s, aps, oy, oyj, sp z oo, sro, kft, zrt, doo, kk, sdn bhd, bhd, berhad, s/b, plt, tbk, fze, fzco
